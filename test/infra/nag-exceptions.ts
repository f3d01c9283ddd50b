/** Each finding of cdk-nag's AWS Solutions rules that stands: the rule, the construct's path and the reason. */
export const nagExceptions = [
  [/^APIG4/, /Api\/HttpApi/, 'The functions check the token, so a refusal is a problem and revoking is immediate'],
  [/^APIG1/, /Api\/HttpApi/, 'The functions log each request, with its correlation id'],
  [/^L1/, /Function\/Lambda/, 'Node 24 is the version that the tests and the laptop runtime run'],
  [/^L1/, /Custom::CDKBucketDeployment/, "The runtime of the CDK's own helper is the CDK's choice"],
  [
    /^IAM5\[Resource::<Table\w+\.Arn>\/index\/\*\]/,
    /Function\/Role/,
    'An index holds only rows that the role can read',
  ],
  [/^IAM5\[Resource::<Bucket\w+\.Arn>\/images\/\*\]/, /Function\/Role/, 'Images are named by their content'],
  [/^IAM[45]/, /Custom::CDKBucketDeployment/, "The CDK's own helper, which copies the web app during a deployment"],
  [/^S1/, /Bucket\/Resource/, 'Only the functions and CloudFront can read these, and logs would need another bucket'],
  [/^SF1/, /Publishing/, 'A Standard machine keeps its own history for 90 days, and logging needs a wildcard grant'],
  [/^SF2/, /Publishing/, 'The correlation id links its three steps, without paying for X-Ray'],
  [/^CFR1/, /Site/, 'Its owner may travel'],
  [/^CFR2/, /Site/, 'A firewall costs more than all the rest; the API is throttled and needs a token'],
  [/^CFR3/, /Site/, 'It serves public files, and the functions log the requests to the API'],
  [/^CFR4/, /Site/, "CloudFront's own certificate allows no minimum version; that takes a domain of one's own"],
];
