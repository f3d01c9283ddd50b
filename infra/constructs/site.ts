import { Duration, Fn, RemovalPolicy, Stack } from 'aws-cdk-lib';
import {
  AllowedMethods,
  CachePolicy,
  Distribution,
  HeadersReferrerPolicy,
  HttpVersion,
  type ICachePolicy,
  OriginRequestPolicy,
  ResponseHeadersPolicy,
  S3OriginAccessControl,
  ViewerProtocolPolicy,
} from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import { BucketDeployment, CacheControl, Source } from 'aws-cdk-lib/aws-s3-deployment';
import { Construct } from 'constructs';
import { contentSecurityPolicy } from '../../shared/contract/site.ts';
import { siteFolder } from '../assets.ts';

/** The web app in a private bucket, and the API under `/v1`, on one origin: no request is cross-origin. */
export class Site extends Construct {
  readonly url: string;

  constructor(scope: Construct, id: string, { apiUrl }: { apiUrl: string }) {
    super(scope, id);

    const bucket = new Bucket(this, 'Bucket', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      removalPolicy: RemovalPolicy.DESTROY,
      autoDeleteObjects: true,
    });
    // CloudFront's names are shared by all regions of an account. This one may have 64 characters.
    const { stackName, region } = Stack.of(this);
    const prefix = `${stackName.slice(-40)}-${region}`;
    const originAccessControl = new S3OriginAccessControl(this, 'Access', { originAccessControlName: prefix });
    const origin = S3BucketOrigin.withOriginAccessControl(bucket, { originAccessControl });
    const files = (name: string, cachePolicy: ICachePolicy, cacheControl?: string) => ({
      origin,
      cachePolicy,
      viewerProtocolPolicy: ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
      responseHeadersPolicy: new ResponseHeadersPolicy(this, `${name}Headers`, {
        responseHeadersPolicyName: `${prefix}-${name}`,
        securityHeadersBehavior: {
          contentSecurityPolicy: { contentSecurityPolicy, override: true },
          contentTypeOptions: { override: true },
          referrerPolicy: { referrerPolicy: HeadersReferrerPolicy.NO_REFERRER, override: true },
          strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
        },
        customHeadersBehavior: cacheControl
          ? { customHeaders: [{ header: 'Cache-Control', value: cacheControl, override: true }] }
          : undefined,
      }),
    });

    const distribution = new Distribution(this, 'Distribution', {
      defaultRootObject: 'index.html',
      httpVersion: HttpVersion.HTTP2_AND_3,
      // Only files whose names hold their hash are cached, so a deployment needs no invalidation.
      defaultBehavior: files('Page', CachePolicy.CACHING_DISABLED, 'no-cache'),
      additionalBehaviors: {
        '/assets/*': files('Asset', CachePolicy.CACHING_OPTIMIZED),
        '/v1/*': {
          // Longer than API Gateway's own limit, so that its answer gets through.
          origin: new HttpOrigin(Fn.select(2, Fn.split('/', apiUrl)), { readTimeout: Duration.seconds(35) }),
          allowedMethods: AllowedMethods.ALLOW_ALL,
          cachePolicy: CachePolicy.CACHING_DISABLED,
          originRequestPolicy: OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
          // A redirect would come after the token had crossed in the clear.
          viewerProtocolPolicy: ViewerProtocolPolicy.HTTPS_ONLY,
        },
      },
    });
    this.url = `https://${distribution.distributionDomainName}`;

    new BucketDeployment(this, 'Files', {
      sources: [Source.asset(siteFolder(this))],
      destinationBucket: bucket,
      // A tab that was open during an upgrade still asks for the old files.
      prune: false,
      // On the files and not in the headers' policy, which would have a browser keep an error for a year too.
      cacheControl: [CacheControl.fromString('max-age=31536000, immutable')],
      logGroup: new LogGroup(this, 'Logs', {
        retention: RetentionDays.ONE_MONTH,
        removalPolicy: RemovalPolicy.DESTROY,
      }),
    });
  }
}
