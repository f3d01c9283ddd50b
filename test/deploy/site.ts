import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CloudFormationClient, DescribeStackResourceCommand } from '@aws-sdk/client-cloudformation';
import { PutBucketTaggingCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';

/** Does the uploader's work, and sets the tags that the emulator drops: one lets the CDK empty the bucket at the end. */
export async function fillSite(config, { stack, files, bucketId, tags, CacheControl }) {
  const describe = new DescribeStackResourceCommand({ StackName: stack, LogicalResourceId: bucketId });
  const Bucket = (await new CloudFormationClient(config).send(describe)).StackResourceDetail.PhysicalResourceId;
  const s3 = new S3Client(config);
  await s3.send(new PutBucketTaggingCommand({ Bucket, Tagging: { TagSet: tags } }));
  for (const entry of readdirSync(files, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile())
      await s3.send(
        new PutObjectCommand({ Bucket, Key: relative(files, path), Body: readFileSync(path), CacheControl }),
      );
  }
}

/** The stack's output names a host on the real CloudFront. The emulator answers under another. */
export const emulatedSite = (siteUrl, port) =>
  `https://${new URL(siteUrl).hostname.split('.')[0]}.cloudfront.localhost:${port}`;
