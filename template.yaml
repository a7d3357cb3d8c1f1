AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: assay verifies evidence that is uploaded to a bucket or posted to an API.

Parameters:
  TokenSha256:
    Type: String
    Description: The SHA-256 of the API's bearer token, in hex.
    AllowedPattern: "^[0-9a-f]{64}$"
    ConstraintDescription: must be 64 lower-case hex digits, as sha256sum prints them
    NoEcho: true
  # The queue's policy names the bucket before it exists; a reference to it would be a cycle.
  BucketName:
    Type: String
    Description: The name of the bucket to create for uploads and reports.
    AllowedPattern: "^[a-z0-9][a-z0-9-]{1,61}[a-z0-9]$"
    ConstraintDescription: must be 3 to 63 lower-case letters, digits and hyphens

Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    CodeUri: .
    Environment:
      Variables:
        ASSAY_BUCKET: !Ref BucketName
        ASSAY_TABLE: !Ref Results
        ASSAY_TOKEN_SHA256: !Ref TokenSha256

Resources:
  Bucket:
    Type: AWS::S3::Bucket
    # S3 sends a test event as the bucket is made, and fails if it may not.
    DependsOn: UploadsPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Ref BucketName
      VersioningConfiguration:
        Status: Enabled
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault:
              SSEAlgorithm: AES256
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            AbortIncompleteMultipartUpload:
              DaysAfterInitiation: 7
      NotificationConfiguration:
        QueueConfigurations:
          - Event: s3:ObjectCreated:*
            Queue: !GetAtt Uploads.Arn
            Filter:
              S3Key:
                Rules:
                  - Name: prefix
                    Value: bundles/

  Results:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: id, AttributeType: S }
        - { AttributeName: source, AttributeType: S }
      KeySchema:
        - { AttributeName: id, KeyType: HASH }
      GlobalSecondaryIndexes:
        - IndexName: by-source
          KeySchema:
            - { AttributeName: source, KeyType: HASH }
            - { AttributeName: id, KeyType: RANGE }
          Projection:
            ProjectionType: ALL
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true

  Uploads:
    Type: AWS::SQS::Queue
    Properties:
      # Six times the worker's timeout, as Lambda asks of an event source.
      VisibilityTimeout: 5400
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetters.Arn
        maxReceiveCount: 5

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  UploadsPolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref Uploads]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal:
              Service: s3.amazonaws.com
            Action: sqs:SendMessage
            Resource: !GetAtt Uploads.Arn
            Condition:
              ArnEquals:
                aws:SourceArn: !Sub arn:${AWS::Partition}:s3:::${BucketName}
              StringEquals:
                aws:SourceAccount: !Ref AWS::AccountId

  Worker:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      Description: Verifies each object that arrives under bundles/.
      Timeout: 900
      # Lambda gives one processor for each 1,769 MB.
      MemorySize: 3008
      Events:
        Upload:
          Type: SQS
          Properties:
            Queue: !GetAtt Uploads.Arn
            # One bundle may need the whole timeout.
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource: !Sub arn:${AWS::Partition}:s3:::${BucketName}/bundles/*
            # Without the right to list, S3 answers 403 for a deleted upload, which would be retried.
            - Effect: Allow
              Action: [s3:ListBucket, s3:ListBucketVersions]
              Resource: !Sub arn:${AWS::Partition}:s3:::${BucketName}
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub arn:${AWS::Partition}:s3:::${BucketName}/reports/*
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt Results.Arn

  Routes:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      Description: Answers the API's requests.
      # API Gateway waits for 30 seconds.
      Timeout: 29
      MemorySize: 1769
      Events:
        Request:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            PayloadFormatVersion: "2.0"
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub arn:${AWS::Partition}:s3:::${BucketName}/reports/*
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt Results.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Results.Arn}/index/by-source

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings:
        ThrottlingRateLimit: 50
        ThrottlingBurstLimit: 100

Outputs:
  ApiUrl:
    Description: The address of the API.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  Bundles:
    Description: Each object that is put here is verified.
    Value: !Sub s3://${Bucket}/bundles/
  DeadLetterQueue:
    Description: The notifications that failed five times.
    Value: !Ref DeadLetters
