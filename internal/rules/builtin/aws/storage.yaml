# Types: aws_s3* aws_efs_* aws_fsx_* aws_backup_* aws_datasync_* aws_transfer_*
# Buckets, file systems, backups and transfers.
version: 1

holds:
  - held: aws_s3_bucket
    by: [id, bucket]
    holders: [aws_s3_object, aws_s3_bucket_object, aws_s3_object_copy]
    paths: bucket
    unless: force_destroy
    error: BucketNotEmpty
    source: API DeleteBucket
  - held: aws_s3_bucket
    by: [id, bucket]
    holders: aws_s3_bucket_*
    paths: bucket
    effect: detached
    note: The setting is deleted with its bucket.
    source: inferred
  - held: aws_efs_file_system
    holders: aws_efs_mount_target
    paths: file_system_id
    error: FileSystemInUse
    source: API DeleteFileSystem (EFS)
  - held: [aws_fsx_ontap_file_system, aws_fsx_ontap_storage_virtual_machine]
    holders: aws_fsx_ontap_*
    paths: [file_system_id, storage_virtual_machine_id]
    confidence: inferred
    source: inferred
  - held: aws_backup_plan
    holders: aws_backup_selection
    paths: plan_id
    source: API DeleteBackupPlan
  - held: aws_s3vectors_vector_bucket
    by: vector_bucket_name
    holders: aws_s3vectors_index
    paths: vector_bucket_name
    unless: force_destroy
    source: API DeleteVectorBucket
  # Its id is only a name, which any attribute could share by chance.
  - held: aws_s3_bucket
    by: id
    holders: aws_*
    paths: ["**.*bucket", "**.*bucket_name"]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed

  # For every other holder.
  - {held: aws_s3_bucket, by: arn, effect: soft, note: Whatever uses the reference fails from then on., source: unconfirmed}
  - held: [aws_s3_object, aws_s3_bucket_object, aws_s3_object_copy, aws_s3_access_point]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [
      aws_s3_bucket_acl, aws_s3_bucket_policy, aws_s3_bucket_*_configuration, aws_s3_bucket_logging,
      aws_s3_bucket_notification, aws_s3_bucket_ownership_controls, aws_s3_bucket_public_access_block,
      aws_s3_bucket_versioning, aws_efs_file_system_policy, aws_efs_backup_policy, aws_backup_vault_policy,
      aws_backup_vault_notifications,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature
  - held: [
      aws_efs_file_system, aws_efs_access_point, aws_efs_mount_target, aws_fsx_lustre_file_system,
      aws_fsx_windows_file_system, aws_backup_vault,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_backup_restore_testing_plan, source: API DeleteRestoreTestingPlan}

unique:
  - types: aws_s3_bucket
    key: bucket
    worldwide: true
    prefix: bucket_prefix
    prefix_max: 37
    error: BucketAlreadyOwnedByYou
    source: API CreateBucket
  - {types: aws_efs_mount_target, key: [file_system_id, subnet_id], error: MountTargetConflict, source: API CreateMountTarget}
  - {types: aws_s3_bucket_policy, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_public_access_block, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_ownership_controls, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_versioning, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_logging, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_notification, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_lifecycle_configuration, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_cors_configuration, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_website_configuration, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_replication_configuration, key: bucket, effect: silent, source: unconfirmed}
  - {types: aws_s3_bucket_server_side_encryption_configuration, key: bucket, effect: silent, source: unconfirmed}
  - {types: [aws_s3_object, aws_s3_bucket_object], key: [bucket, key], effect: silent, source: API PutObject}
  - {types: aws_s3_bucket_acl, key: bucket, effect: silent, source: inferred}
  - {types: aws_s3_access_point, key: name, source: inferred}
  - {types: aws_efs_file_system, key: creation_token, error: FileSystemAlreadyExists, source: API CreateFileSystem}
  - {types: aws_efs_file_system_policy, key: file_system_id, effect: silent, source: inferred}
  - {types: aws_backup_vault, key: name, error: AlreadyExistsException, source: API CreateBackupVault}
  - {types: aws_transfer_user, key: [server_id, user_name], error: ResourceExistsException, source: API CreateUser}
  - {types: [aws_backup_plan, aws_datasync_task], effect: none, source: inferred}
