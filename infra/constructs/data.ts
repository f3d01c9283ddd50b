import { RemovalPolicy, type Stack } from 'aws-cdk-lib';
import { AttributeType, BillingMode, type ITable, Table } from 'aws-cdk-lib/aws-dynamodb';
import { BlockPublicAccess, Bucket, BucketEncryption, type IBucket, ObjectOwnership } from 'aws-cdk-lib/aws-s3';
import { tableIndexes } from '../../shared/contract/deployment.ts';

// These outlive the stack. Renaming or moving either construct would replace it with an empty one.

const key = (name: string) => ({ name, type: AttributeType.STRING });

export function addTable(stack: Stack, existing?: string): ITable {
  if (existing) return Table.fromTableName(stack, 'Table', existing);
  const table = new Table(stack, 'Table', {
    partitionKey: key('pk'),
    sortKey: key('sk'),
    billingMode: BillingMode.PAY_PER_REQUEST,
    timeToLiveAttribute: 'expiresAt',
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    deletionProtection: true,
    removalPolicy: RemovalPolicy.RETAIN,
  });
  for (const indexName of tableIndexes)
    table.addGlobalSecondaryIndex({ indexName, partitionKey: key(`${indexName}Pk`), sortKey: key(`${indexName}Sk`) });
  return table;
}

/** Without versions, so that an image that is deleted is gone. */
export function addImageBucket(stack: Stack, existing?: string): IBucket {
  if (existing) return Bucket.fromBucketName(stack, 'Bucket', existing);
  return new Bucket(stack, 'Bucket', {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    objectOwnership: ObjectOwnership.BUCKET_OWNER_ENFORCED,
    encryption: BucketEncryption.S3_MANAGED,
    enforceSSL: true,
    removalPolicy: RemovalPolicy.RETAIN,
  });
}
