# Types: aws_db_* aws_rds_* aws_docdb_* aws_neptune_* aws_elasticache_* aws_memorydb_* aws_dax_* aws_redshift* aws_dms_* aws_dynamodb_* aws_timestream*
# Databases, caches and their migration.
version: 1

holds:
  - held: aws_db_parameter_group
    by: [id, name]
    holders: aws_db_instance
    paths: parameter_group_name
    error: InvalidDBParameterGroupState
    source: aws#6448
  - held: aws_db_parameter_group
    by: [id, name]
    holders: aws_rds_cluster_instance
    paths: db_parameter_group_name
    error: InvalidDBParameterGroupState
    source: terraform-aws-modules/terraform-aws-rds-aurora#466
  - held: aws_rds_cluster_parameter_group
    by: [id, name]
    holders: aws_rds_cluster
    paths: db_cluster_parameter_group_name
    error: InvalidDBParameterGroupState
    source: API DeleteDBClusterParameterGroup
  - held: aws_db_option_group
    by: [id, name]
    holders: [aws_db_instance, aws_db_snapshot]
    paths: option_group_name
    error: InvalidOptionGroupStateFault
    source: aws#4597, cloudposse/terraform-aws-rds#74
  - held: aws_db_subnet_group
    by: [id, name]
    holders: [aws_db_instance, aws_rds_cluster, aws_rds_cluster_instance]
    paths: db_subnet_group_name
    error: InvalidDBSubnetGroupStateFault
    note: An instance cannot move to another subnet group in the same VPC, whatever the order.
    source: terraform-aws-modules/terraform-aws-rds#371, aws#512
  - held: aws_elasticache_parameter_group
    by: [id, name]
    holders: [aws_elasticache_cluster, aws_elasticache_replication_group]
    paths: parameter_group_name
    error: InvalidCacheParameterGroupState
    source: aws#20264, cloudposse/terraform-aws-elasticache-redis#178
  - held: aws_elasticache_subnet_group
    by: [id, name]
    holders: [aws_elasticache_cluster, aws_elasticache_replication_group]
    paths: subnet_group_name
    error: CacheSubnetGroupInUse
    source: API DeleteCacheSubnetGroup
  - held: aws_elasticache_user_group
    by: [id, user_group_id]
    holders: aws_elasticache_replication_group
    paths: user_group_ids
    error: InvalidUserGroupState
    source: API DeleteUserGroup
  - held: aws_redshift_parameter_group
    by: [id, name]
    holders: aws_redshift_cluster
    paths: cluster_parameter_group_name
    source: API DeleteClusterParameterGroup
  - held: aws_memorydb_parameter_group
    by: [id, name]
    holders: aws_memorydb_cluster
    paths: parameter_group_name
    source: API DeleteParameterGroup (MemoryDB)
  - held: aws_memorydb_subnet_group
    by: [id, name]
    holders: aws_memorydb_cluster
    paths: subnet_group_name
    source: API DeleteSubnetGroup (MemoryDB)
  - held: aws_memorydb_acl
    by: [id, name]
    holders: aws_memorydb_cluster
    paths: acl_name
    source: API DeleteACL (MemoryDB)
  - held: aws_elasticache_user
    by: [id, user_id]
    holders: aws_elasticache_user_group
    paths: user_ids
    confidence: inferred
    note: The delete takes the user out of its groups, and a group's own update can then fail.
    source: inferred from aws#43281
  - held: [aws_docdb_cluster_parameter_group, aws_neptune_cluster_parameter_group]
    by: [id, name]
    holders: [aws_docdb_cluster, aws_neptune_cluster]
    paths: "*_cluster_parameter_group_name"
    error: InvalidDBParameterGroupState
    source: API DeleteDBClusterParameterGroup
  - held: aws_neptune_parameter_group
    by: [id, name]
    holders: aws_neptune_cluster_instance
    paths: neptune_parameter_group_name
    error: InvalidDBParameterGroupState
    source: API DeleteDBParameterGroup
  - held: [aws_docdb_subnet_group, aws_neptune_subnet_group]
    by: [id, name]
    holders: [aws_docdb_cluster, aws_neptune_cluster]
    paths: "*_subnet_group_name"
    error: InvalidDBSubnetGroupStateFault
    source: API DeleteDBSubnetGroup
  - held: [aws_rds_cluster, aws_docdb_cluster, aws_neptune_cluster]
    by: [id, cluster_identifier]
    holders: [aws_rds_cluster_instance, aws_docdb_cluster_instance, aws_neptune_cluster_instance]
    paths: cluster_identifier
    confidence: inferred
    error: InvalidDBClusterStateFault
    source: inferred
  - held: aws_rds_global_cluster
    holders: aws_rds_cluster
    paths: global_cluster_identifier
    unless: force_destroy
    error: InvalidGlobalClusterStateFault
    source: API DeleteGlobalCluster
  - held: aws_elasticache_user_group
    by: [id, user_group_id]
    holders: aws_elasticache_serverless_cache
    paths: user_group_id
    error: InvalidUserGroupState
    source: API DeleteUserGroup
  - held: aws_memorydb_user
    by: [id, user_name]
    holders: aws_memorydb_acl
    paths: user_names
    confidence: inferred
    error: InvalidUserStateFault
    source: inferred from API DeleteUser (MemoryDB)
  - held: [aws_dax_parameter_group, aws_dax_subnet_group]
    by: [id, name]
    holders: aws_dax_cluster
    paths: "*_group_name"
    source: API DeleteParameterGroup, DeleteSubnetGroup (DAX)
  - held: aws_redshift_subnet_group
    by: [id, name]
    holders: [aws_redshift_cluster, aws_redshift_endpoint_access]
    paths: "*subnet_group_name"
    confidence: inferred
    error: InvalidClusterSubnetGroupStateFault
    source: inferred from API DeleteClusterSubnetGroup
  - held: [aws_dms_endpoint, aws_dms_s3_endpoint]
    by: endpoint_arn
    holders: [aws_dms_replication_task, aws_dms_replication_config]
    paths: [source_endpoint_arn, target_endpoint_arn]
    error: InvalidResourceStateFault
    source: API DeleteEndpoint (DMS)
  - held: aws_dms_replication_instance
    by: replication_instance_arn
    holders: aws_dms_replication_task
    paths: replication_instance_arn
    error: InvalidResourceStateFault
    source: API DeleteReplicationInstance
  - held: aws_dms_certificate
    by: certificate_arn
    holders: aws_dms_endpoint
    paths: certificate_arn
    confidence: inferred
    error: InvalidResourceStateFault
    source: inferred
  - held: aws_timestreamwrite_database
    by: database_name
    holders: aws_timestreamwrite_table
    paths: database_name
    source: API DeleteDatabase (Timestream)

  # For every other holder.
  - {held: aws_dynamodb_table, by: arn, effect: soft, note: Whatever uses the reference fails from then on., source: unconfirmed}
  - held: [aws_db_parameter_group, aws_rds_cluster_parameter_group]
    error: InvalidDBParameterGroupState
    source: API DeleteDBParameterGroup, DeleteDBClusterParameterGroup
  - {held: aws_db_subnet_group, error: InvalidDBSubnetGroupStateFault, source: API DeleteDBSubnetGroup}
  - {held: aws_db_option_group, error: InvalidOptionGroupStateFault, source: aws#4597}
  - {held: aws_rds_custom_db_engine_version, source: API DeleteCustomDBEngineVersion}
  - held: [
      aws_db_instance, aws_rds_cluster, aws_rds_cluster_instance, aws_db_proxy, aws_db_snapshot,
      aws_db_cluster_snapshot, aws_docdb_cluster, aws_docdb_cluster_instance, aws_neptune_cluster,
      aws_neptune_cluster_instance,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_elasticache_parameter_group, error: InvalidCacheParameterGroupState, source: API DeleteCacheParameterGroup}
  - held: [
      aws_elasticache_cluster, aws_elasticache_replication_group, aws_elasticache_serverless_cache,
      aws_memorydb_cluster, aws_dax_cluster, aws_redshift_cluster, aws_redshiftserverless_workgroup,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [aws_redshift_snapshot_schedule, aws_redshift_snapshot_copy_grant, aws_redshiftserverless_namespace]
    confidence: inferred
    source: inferred
  - {held: aws_dms_replication_subnet_group, confidence: inferred, error: InvalidResourceStateFault, source: inferred}
  - held: [aws_dynamodb_table_item, aws_dynamodb_resource_policy]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature

unique:
  - types: aws_db_parameter_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBParameterGroupAlreadyExists
    source: API CreateDBParameterGroup
  - types: aws_rds_cluster_parameter_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBParameterGroupAlreadyExists
    source: API CreateDBParameterGroup
  - types: aws_db_subnet_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBSubnetGroupAlreadyExists
    source: API CreateDBSubnetGroup
  - types: aws_db_option_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: OptionGroupAlreadyExistsFault
    source: API CreateOptionGroup
  - types: aws_db_instance
    key: identifier
    fold: true
    prefix: identifier_prefix
    prefix_max: 37
    error: DBInstanceAlreadyExists
    source: API CreateDBInstance
  - types: aws_rds_cluster
    key: cluster_identifier
    fold: true
    prefix: cluster_identifier_prefix
    prefix_max: 37
    error: DBClusterAlreadyExistsFault
    source: API CreateDBCluster
  - types: aws_elasticache_parameter_group
    key: name
    fold: true
    error: CacheParameterGroupAlreadyExists
    source: API CreateCacheParameterGroup
  - {types: aws_elasticache_subnet_group, key: name, fold: true, error: CacheSubnetGroupAlreadyExists, source: API CreateCacheSubnetGroup}
  - {types: aws_dynamodb_table, key: name, error: ResourceInUseException, source: API CreateTable}
  - types: aws_rds_cluster_instance
    key: identifier
    fold: true
    prefix: identifier_prefix
    prefix_max: 37
    error: DBInstanceAlreadyExists
    source: API CreateDBInstance
  - types: aws_rds_global_cluster
    key: global_cluster_identifier
    fold: true
    error: GlobalClusterAlreadyExistsFault
    source: API CreateGlobalCluster
  - types: aws_rds_cluster_endpoint
    key: cluster_endpoint_identifier
    fold: true
    error: DBClusterEndpointAlreadyExistsFault
    source: API CreateDBClusterEndpoint
  - {types: aws_db_proxy, key: name, error: DBProxyAlreadyExistsFault, source: API CreateDBProxy}
  - types: aws_db_event_subscription
    key: name
    prefix: name_prefix
    prefix_max: 229
    error: SubscriptionAlreadyExist
    source: API CreateEventSubscription
  - {types: aws_db_snapshot, key: db_snapshot_identifier, fold: true, error: DBSnapshotAlreadyExists, source: API CreateDBSnapshot}
  - types: aws_docdb_cluster
    key: cluster_identifier
    fold: true
    prefix: cluster_identifier_prefix
    prefix_max: 37
    error: DBClusterAlreadyExistsFault
    source: API CreateDBCluster
  - types: aws_docdb_cluster_instance
    key: identifier
    fold: true
    prefix: identifier_prefix
    prefix_max: 37
    error: DBInstanceAlreadyExists
    source: API CreateDBInstance
  - types: aws_docdb_cluster_parameter_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBParameterGroupAlreadyExists
    source: API CreateDBClusterParameterGroup
  - types: aws_docdb_subnet_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBSubnetGroupAlreadyExists
    source: API CreateDBSubnetGroup
  - types: aws_neptune_cluster
    key: cluster_identifier
    fold: true
    prefix: cluster_identifier_prefix
    prefix_max: 37
    error: DBClusterAlreadyExistsFault
    source: API CreateDBCluster
  - types: aws_neptune_cluster_instance
    key: identifier
    fold: true
    prefix: identifier_prefix
    prefix_max: 37
    error: DBInstanceAlreadyExists
    source: API CreateDBInstance
  - types: aws_neptune_cluster_parameter_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBParameterGroupAlreadyExists
    source: API CreateDBClusterParameterGroup
  - types: aws_neptune_parameter_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBParameterGroupAlreadyExists
    source: API CreateDBParameterGroup
  - types: aws_neptune_subnet_group
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: DBSubnetGroupAlreadyExists
    source: API CreateDBSubnetGroup
  - {types: aws_elasticache_cluster, key: cluster_id, fold: true, error: CacheClusterAlreadyExists, source: API CreateCacheCluster}
  - types: aws_elasticache_replication_group
    key: replication_group_id
    fold: true
    error: ReplicationGroupAlreadyExists
    source: API CreateReplicationGroup
  - types: aws_elasticache_serverless_cache
    key: name
    fold: true
    error: ServerlessCacheAlreadyExistsFault
    source: API CreateServerlessCache
  - {types: aws_elasticache_user, key: user_id, fold: true, error: UserAlreadyExists, source: API CreateUser}
  - {types: aws_elasticache_user_group, key: user_group_id, fold: true, error: DuplicateUserName, source: API CreateUserGroup}
  - types: aws_memorydb_cluster
    key: name
    prefix: name_prefix
    prefix_max: 14
    error: ClusterAlreadyExistsFault
    source: API CreateCluster
  - {types: aws_memorydb_acl, key: name, prefix: name_prefix, prefix_max: 14, error: DuplicateUserNameFault, source: API CreateACL}
  - types: aws_memorydb_parameter_group
    key: name
    prefix: name_prefix
    prefix_max: 229
    error: ParameterGroupAlreadyExistsFault
    source: API CreateParameterGroup
  - types: aws_memorydb_subnet_group
    key: name
    prefix: name_prefix
    prefix_max: 229
    error: SubnetGroupAlreadyExistsFault
    source: API CreateSubnetGroup
  - {types: aws_memorydb_user, key: user_name, error: UserAlreadyExistsFault, source: API CreateUser}
  - {types: aws_dax_cluster, key: cluster_name, error: ClusterAlreadyExistsFault, source: API CreateCluster}
  - {types: aws_dax_parameter_group, key: name, error: ParameterGroupAlreadyExistsFault, source: API CreateParameterGroup}
  - {types: aws_dax_subnet_group, key: name, error: SubnetGroupAlreadyExistsFault, source: API CreateSubnetGroup}
  - {types: aws_redshift_cluster, key: cluster_identifier, error: ClusterAlreadyExists, source: API CreateCluster}
  - {types: aws_redshift_parameter_group, key: name, error: ClusterParameterGroupAlreadyExists, source: API CreateClusterParameterGroup}
  - {types: aws_redshift_subnet_group, key: name, error: ClusterSubnetGroupAlreadyExists, source: API CreateClusterSubnetGroup}
  - types: aws_redshift_snapshot_schedule
    key: identifier
    prefix: identifier_prefix
    error: SnapshotScheduleAlreadyExists
    source: API CreateSnapshotSchedule
  - {types: aws_redshiftserverless_namespace, key: namespace_name, source: inferred}
  - {types: aws_redshiftserverless_workgroup, key: workgroup_name, source: inferred}
  - {types: [aws_dms_endpoint, aws_dms_s3_endpoint], key: endpoint_id, error: ResourceAlreadyExistsFault, source: API CreateEndpoint}
  - types: aws_dms_replication_instance
    key: replication_instance_id
    error: ResourceAlreadyExistsFault
    source: API CreateReplicationInstance
  - {types: aws_dms_replication_task, key: replication_task_id, error: ResourceAlreadyExistsFault, source: API CreateReplicationTask}
  - types: aws_dms_replication_subnet_group
    key: replication_subnet_group_id
    error: ResourceAlreadyExistsFault
    source: API CreateReplicationSubnetGroup
  - {types: aws_dms_certificate, key: certificate_id, error: ResourceAlreadyExistsFault, source: API ImportCertificate}

slow:
  - holders: aws_db_instance
    held: [aws_db_parameter_group, aws_db_option_group]
    when: {apply_immediately: false}
    updates_only: true
    delay: possibly at the next maintenance window
    note: Set apply_immediately.
    source: aws#6448, tf#29233; the delay is unconfirmed
  - holders: aws_elasticache_replication_group
    held: aws_elasticache_parameter_group
    when: {apply_immediately: false}
    updates_only: true
    delay: possibly at the next maintenance window
    note: Set apply_immediately.
    source: aws#6448, tf#29233; the delay is unconfirmed
  - holders: aws_db_instance
    held: aws_db_option_group
    when: {skip_final_snapshot: false}
    delay: only when its snapshots are gone
    note: Automatic and final snapshots hold the option group, and are in no state.
    source: aws#11411, aws#4597, cloudposse/terraform-aws-rds#74

wrong_values:
  - types: aws_db_instance
    path: kms_key_id
    matches: ^(alias/|arn:.*:alias/|mrk-|[0-9a-f]{8}-)
    refers: [aws_kms_key.id, aws_kms_key.key_id, aws_kms_alias.name, aws_kms_alias.arn]
    wants: a key's arn
    given: a key id or an alias
    replaces: true
    fix: Use the key's arn.
    source: unconfirmed

outside:
  - types: aws_db_option_group
    lookup: aws rds describe-db-snapshots --query "DBSnapshots[?OptionGroupName=='{name}'].DBSnapshotIdentifier"
    source: aws#4597, cloudposse/terraform-aws-rds#74
