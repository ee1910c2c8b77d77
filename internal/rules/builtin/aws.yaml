# Amazon Web Services. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: aws_*
    scope: region
    place_from: arn
    place_pattern: '^arn:[^:]*:[^:]*:(?P<region>[^:]*):(?P<account>[^:]*):'
    source: by nature

holds:
  # Security groups. Any network interface holds its groups and its subnet; inferred rules follow from that.
  - held: aws_security_group
    by: [id, name]
    holders: [aws_instance, aws_spot_instance_request]
    paths: [vpc_security_group_ids, security_groups]
    twins: true
    error: DependencyViolation
    source: tf#8617, aws#23708, tf#3341
  - held: aws_security_group
    holders: aws_network_interface
    paths: security_groups
    error: DependencyViolation
    source: API DeleteSecurityGroup, aws#1671
  - held: aws_security_group
    holders: aws_network_interface_sg_attachment
    paths: security_group_id
    error: DependencyViolation
    source: API DeleteSecurityGroup, aws#1671
  - held: aws_security_group
    holders: [aws_security_group, aws_default_security_group]
    paths: [ingress.security_groups, egress.security_groups]
    unless: revoke_rules_on_delete
    error: DependencyViolation
    source: tf#32153, tf#2996, code aws_security_group, aws#2074
  - held: aws_security_group
    holders: aws_security_group_rule
    paths: source_security_group_id
    unless: revoke_rules_on_delete
    error: DependencyViolation
    source: API DeleteSecurityGroup, tf#5050
  - held: aws_security_group
    holders: [aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule]
    paths: referenced_security_group_id
    unless: revoke_rules_on_delete
    error: DependencyViolation
    source: API DeleteSecurityGroup, tf#5050
  - held: aws_security_group
    holders: aws_vpc_security_group_vpc_association
    paths: security_group_id
    error: DependencyViolation
    source: API DeleteSecurityGroup
  - held: aws_security_group
    holders: [aws_lb, aws_alb, aws_elb]
    paths: security_groups
    error: DependencyViolation
    source: aws-games/cloud-game-development-toolkit#570, docs aws_security_group
  - held: aws_security_group
    holders: [aws_db_instance, aws_rds_cluster]
    paths: vpc_security_group_ids
    error: DependencyViolation
    note: Current providers fail sooner, with a misleading AuthFailure on detaching the RDS interface.
    source: aws#9692, tf#37971
  - held: aws_security_group
    holders:
      - aws_db_proxy
      - aws_db_proxy_endpoint
      - aws_docdb_cluster
      - aws_neptune_cluster
      - aws_redshift_cluster
      - aws_dms_replication_instance
    paths: vpc_security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders:
      - aws_elasticache_cluster
      - aws_elasticache_replication_group
      - aws_elasticache_serverless_cache
      - aws_memorydb_cluster
      - aws_dax_cluster
      - aws_redshiftserverless_workgroup
    paths: security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_lambda_function
    paths: vpc_config.security_group_ids
    error: DependencyViolation
    source: aws#10329, aws#32130
  - held: aws_security_group
    holders: [aws_ecs_service, aws_ecs_task_set]
    paths: network_configuration.security_groups
    error: DependencyViolation
    note: It holds only while tasks run.
    source: aws#3414
  - held: aws_security_group
    holders: aws_vpc_endpoint
    paths: security_group_ids
    error: DependencyViolation
    source: aws#24820
  - held: aws_security_group
    holders: aws_vpc_endpoint_security_group_association
    paths: security_group_id
    error: DependencyViolation
    source: aws#24820
  - held: aws_security_group
    holders: [aws_eks_cluster, aws_synthetics_canary]
    paths: vpc_config.security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_eks_node_group
    paths: remote_access.source_security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: [aws_efs_mount_target, aws_mq_broker, aws_apprunner_vpc_connector, aws_msk_vpc_connection]
    paths: security_groups
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_msk_cluster
    paths: broker_node_group_info.security_groups
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: [aws_opensearch_domain, aws_elasticsearch_domain, aws_opensearch_vpc_endpoint]
    paths: vpc_options.security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_emr_cluster
    paths:
      - ec2_attributes.emr_managed_master_security_group
      - ec2_attributes.emr_managed_slave_security_group
      - ec2_attributes.service_access_security_group
      - ec2_attributes.additional_master_security_groups
      - ec2_attributes.additional_slave_security_groups
    error: DependencyViolation
    source: aws#1454, aws#5413
  - held: aws_security_group
    holders: aws_sagemaker_notebook_instance
    paths: security_groups
    error: DependencyViolation
    source: aws#26090
  - held: aws_security_group
    holders:
      - aws_route53_resolver_endpoint
      - aws_ec2_client_vpn_endpoint
      - aws_ec2_instance_connect_endpoint
      - aws_apigatewayv2_vpc_link
      - aws_fsx_lustre_file_system
      - aws_fsx_windows_file_system
      - aws_fsx_ontap_file_system
      - aws_fsx_openzfs_file_system
      - aws_quicksight_vpc_connection
      - aws_opensearchserverless_vpc_endpoint
    paths: security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_mwaa_environment
    paths: network_configuration.security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_transfer_server
    paths: endpoint_details.security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: aws_grafana_workspace
    paths: vpc_configuration.security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred

  # Network.
  - held: aws_subnet
    holders: [aws_instance, aws_network_interface, aws_nat_gateway, aws_efs_mount_target]
    paths: subnet_id
    error: DependencyViolation
    source: API DeleteSubnet, aws#9495
  - held: aws_subnet
    holders: [aws_lb, aws_alb]
    paths: [subnets, subnet_mapping.subnet_id]
    twins: true
    error: DependencyViolation
    source: aws#8536, aws#38704
  - held: aws_subnet
    holders: aws_elb
    paths: subnets
    error: DependencyViolation
    source: aws#151
  - held: aws_subnet
    holders: aws_vpc_endpoint
    paths: [subnet_ids, subnet_configuration.subnet_id]
    twins: true
    error: DependencyViolation
    source: aws#8536, terraform-aws-modules/terraform-aws-vpc#995
  - held: aws_subnet
    holders: aws_lambda_function
    paths: vpc_config.subnet_ids
    error: DependencyViolation
    source: aws#10329
  - held: aws_subnet
    holders: aws_autoscaling_group
    paths: vpc_zone_identifier
    error: DependencyViolation
    note: It holds only through running instances.
    source: aws#9495
  - held: aws_subnet
    holders: aws_ecs_service
    paths: network_configuration.subnets
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_subnet
    holders: aws_eks_cluster
    paths: vpc_config.subnet_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_subnet
    holders: [aws_eks_node_group, aws_ec2_transit_gateway_vpc_attachment, aws_apigatewayv2_vpc_link]
    paths: subnet_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_subnet
    holders: aws_route53_resolver_endpoint
    paths: ip_address.subnet_id
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_subnet
    holders: aws_opensearch_domain
    paths: vpc_options.subnet_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_subnet
    holders: aws_msk_cluster
    paths: broker_node_group_info.client_subnets
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_vpc
    holders:
      - aws_subnet
      - aws_security_group
      - aws_route_table
      - aws_network_acl
      - aws_internet_gateway
      - aws_vpn_gateway
      - aws_vpc_endpoint
    paths: vpc_id
    error: DependencyViolation
    source: API DeleteVpc
  - held: aws_ec2_managed_prefix_list
    holders: aws_security_group
    paths: [ingress.prefix_list_ids, egress.prefix_list_ids]
    error: delete-failed
    source: API DeleteManagedPrefixList, aws#20991
  - held: aws_ec2_managed_prefix_list
    holders: aws_security_group_rule
    paths: prefix_list_ids
    error: delete-failed
    source: API DeleteManagedPrefixList, aws#20991
  - held: aws_ec2_managed_prefix_list
    holders:
      - aws_vpc_security_group_ingress_rule
      - aws_vpc_security_group_egress_rule
      - aws_ec2_transit_gateway_prefix_list_reference
    paths: prefix_list_id
    error: delete-failed
    source: API DeleteManagedPrefixList, aws#20991
  - held: aws_ec2_managed_prefix_list
    holders: aws_route
    paths: destination_prefix_list_id
    error: delete-failed
    source: API DeleteManagedPrefixList, aws#20991
  - held: aws_ec2_managed_prefix_list
    holders: aws_route_table
    paths: route.destination_prefix_list_id
    error: delete-failed
    source: API DeleteManagedPrefixList, aws#20991
  - held: aws_route_table
    holders: aws_main_route_table_association
    paths: route_table_id
    note: The main table cannot be deleted.
    source: API DeleteRouteTable
  - held: aws_eip
    holders: aws_nat_gateway
    paths: [allocation_id, secondary_allocation_ids]
    error: InvalidIPAddress.InUse
    note: The refusal can also read AuthFailure.
    source: API ReleaseAddress, terraform-aws-modules/terraform-aws-vpc#1005
  - held: aws_eip
    holders: [aws_lb, aws_alb]
    paths: subnet_mapping.allocation_id
    error: InvalidIPAddress.InUse
    note: The refusal can also read AuthFailure.
    source: API ReleaseAddress, terraform-aws-modules/terraform-aws-vpc#1005
  - held: aws_customer_gateway
    holders: aws_vpn_connection
    paths: customer_gateway_id
    source: API DeleteCustomerGateway
  - held: aws_ec2_transit_gateway_route_table
    holders: aws_ec2_transit_gateway_route_table_association
    paths: transit_gateway_route_table_id
    source: API DeleteTransitGatewayRouteTable
  - held: aws_networkfirewall_rule_group
    holders: aws_networkfirewall_firewall_policy
    paths:
      - firewall_policy.stateful_rule_group_reference.resource_arn
      - firewall_policy.stateless_rule_group_reference.resource_arn
    error: InvalidOperationException
    source: aws#20284, tf#30693

  # Load balancing and certificates.
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: [aws_lb_listener, aws_alb_listener]
    paths: [default_action.target_group_arn, default_action.forward.target_group.arn]
    twins: true
    error: ResourceInUse
    source: aws#636, API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: [aws_lb_listener_rule, aws_alb_listener_rule]
    paths: [action.target_group_arn, action.forward.target_group.arn]
    twins: true
    error: ResourceInUse
    source: tf#13076, aws#16889
  - held: [aws_lb, aws_alb]
    holders: aws_vpc_endpoint_service
    paths: [network_load_balancer_arns, gateway_load_balancer_arns]
    error: ResourceInUse
    source: ExpediaGroup/apiary-data-lake#85
  - held: [aws_lb, aws_alb]
    holders: aws_api_gateway_vpc_link
    paths: target_arns
    confidence: inferred
    error: ResourceInUse
    source: inferred
  - held: aws_lb_trust_store
    holders: [aws_lb_listener, aws_alb_listener]
    paths: mutual_authentication.trust_store_arn
    error: TrustStoreInUse
    source: API DeleteTrustStore
  - held: aws_acm_certificate
    holders: [aws_lb_listener, aws_alb_listener, aws_lb_listener_certificate, aws_alb_listener_certificate]
    paths: certificate_arn
    error: ResourceInUseException
    source: aws#4537, aws#3866
  - held: aws_acm_certificate
    holders: aws_elb
    paths: listener.ssl_certificate_id
    error: ResourceInUseException
    source: aws#4537, aws#3866
  - held: aws_acm_certificate
    holders: aws_cloudfront_distribution
    paths: viewer_certificate.acm_certificate_arn
    error: ResourceInUseException
    source: aws#28595, tf#26053
  - held: aws_acm_certificate
    holders: aws_api_gateway_domain_name
    paths: [certificate_arn, regional_certificate_arn]
    error: ResourceInUseException
    source: aws#28595, tf#26053
  - held: aws_acm_certificate
    holders: aws_apigatewayv2_domain_name
    paths: domain_name_configuration.certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_acm_certificate
    holders: [aws_cognito_user_pool_domain, aws_appsync_domain_name]
    paths: certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_acm_certificate
    holders: aws_ec2_client_vpn_endpoint
    paths: server_certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_acm_certificate
    holders: aws_opensearch_domain
    paths: domain_endpoint_options.custom_endpoint_certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_iam_server_certificate
    holders: aws_elb
    paths: listener.ssl_certificate_id
    error: DeleteConflict
    source: tf#3746
  - held: aws_iam_server_certificate
    holders: [aws_lb_listener, aws_alb_listener]
    paths: certificate_arn
    confidence: inferred
    error: DeleteConflict
    source: inferred
  - held: aws_iam_server_certificate
    holders: aws_cloudfront_distribution
    paths: viewer_certificate.iam_certificate_id
    confidence: inferred
    error: DeleteConflict
    source: inferred

  # Compute and APIs.
  - held: aws_launch_configuration
    by: [id, name]
    holders: aws_autoscaling_group
    paths: launch_configuration
    error: ResourceInUse
    source: tf#532, aws#8485
  - held: aws_placement_group
    by: [id, name]
    holders: aws_instance
    paths: placement_group
    source: API DeletePlacementGroup
  - held: aws_ebs_volume
    holders: aws_volume_attachment
    paths: volume_id
    source: API DeleteVolume
  - held: aws_ebs_snapshot
    holders: aws_ami
    paths: ebs_block_device.snapshot_id
    source: API DeleteSnapshot
  - held: aws_ecs_capacity_provider
    by: name
    holders: aws_ecs_cluster_capacity_providers
    paths: [capacity_providers, default_capacity_provider_strategy.capacity_provider]
    source: API DeleteCapacityProvider, aws#48156
  - held: aws_ecs_capacity_provider
    by: name
    holders: aws_ecs_service
    paths: capacity_provider_strategy.capacity_provider
    source: API DeleteCapacityProvider, aws#48156
  - held: aws_batch_compute_environment
    by: arn
    holders: aws_batch_job_queue
    paths: compute_environment_order.compute_environment
    error: ClientException
    source: API DeleteComputeEnvironment
  - held: aws_api_gateway_deployment
    holders: aws_api_gateway_stage
    paths: deployment_id
    error: BadRequestException
    source: tf#25495, API DeleteDeployment
  - held: aws_api_gateway_authorizer
    holders: aws_api_gateway_method
    paths: authorizer_id
    confidence: unconfirmed
    error: ConflictException
    source: unconfirmed
  - held: aws_apigatewayv2_authorizer
    holders: aws_apigatewayv2_route
    paths: authorizer_id
    confidence: unconfirmed
    error: ConflictException
    source: unconfirmed
  - held: aws_apigatewayv2_integration
    holders: aws_apigatewayv2_route
    paths: target
    confidence: unconfirmed
    error: ConflictException
    source: unconfirmed
  - held: aws_service_discovery_service
    holders: aws_ecs_service
    paths: service_registries.registry_arn
    error: ResourceInUse
    note: It holds only while instances are registered.
    source: API DeleteService (Cloud Map)
  - held: aws_lambda_code_signing_config
    holders: aws_lambda_function
    paths: code_signing_config_arn
    source: API DeleteCodeSigningConfig
  - held: aws_cloudwatch_event_rule
    by: name
    holders: aws_cloudwatch_event_target
    paths: rule
    source: API DeleteRule

  # Databases.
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

  # IAM.
  - held: aws_iam_policy
    holders:
      - aws_iam_role_policy_attachment
      - aws_iam_user_policy_attachment
      - aws_iam_group_policy_attachment
      - aws_iam_policy_attachment
    paths: policy_arn
    error: DeleteConflict
    source: API DeletePolicy, aws#8629
  - held: aws_iam_policy
    holders: aws_iam_role_policy_attachments_exclusive
    paths: policy_arns
    error: DeleteConflict
    source: API DeletePolicy, aws#8629
  - held: aws_iam_policy
    holders: aws_iam_role
    paths: [managed_policy_arns, permissions_boundary]
    error: DeleteConflict
    source: aws#32906, gruntwork-io/cloud-nuke#972
  - held: aws_iam_policy
    holders: aws_iam_user
    paths: permissions_boundary
    error: DeleteConflict
    source: aws#32906, gruntwork-io/cloud-nuke#972
  - held: aws_iam_role
    by: [id, name]
    holders: aws_iam_role_policy_attachment
    paths: role
    unless: force_detach_policies
    error: DeleteConflict
    source: tf#2761, API DeleteRole
  - held: aws_iam_user
    by: [id, name]
    holders: aws_iam_user_policy_attachment
    paths: user
    unless: force_destroy
    error: DeleteConflict
    source: tf#7939

  # WAF. Statements nest, so their references match at any depth.
  - held: aws_wafv2_ip_set
    by: arn
    holders: aws_wafv2_web_acl
    paths: [rule.**.ip_set_reference_statement.arn, rule_json]
    error: WAFAssociatedItemException
    source: aws#17601
  - held: aws_wafv2_ip_set
    by: arn
    holders: aws_wafv2_rule_group
    paths: [rule.**.ip_set_reference_statement.arn, rules_json]
    error: WAFAssociatedItemException
    source: aws#17601
  - held: aws_wafv2_regex_pattern_set
    by: arn
    holders: aws_wafv2_web_acl
    paths: [rule.**.regex_pattern_set_reference_statement.arn, rule_json]
    error: WAFAssociatedItemException
    source: API DeleteRegexPatternSet
  - held: aws_wafv2_regex_pattern_set
    by: arn
    holders: aws_wafv2_rule_group
    paths: [rule.**.regex_pattern_set_reference_statement.arn, rules_json]
    error: WAFAssociatedItemException
    source: API DeleteRegexPatternSet
  - held: aws_wafv2_rule_group
    by: arn
    holders: aws_wafv2_web_acl
    paths: [rule.**.rule_group_reference_statement.arn, rule_json]
    error: WAFAssociatedItemException
    source: aws#28331, aws#46682
  - held: aws_wafv2_rule_group
    by: arn
    holders: aws_wafv2_web_acl_rule
    paths: statement.rule_group_reference_statement.arn
    error: WAFAssociatedItemException
    source: aws#28331, aws#46682
  - held: aws_wafv2_rule_group
    by: arn
    holders: aws_wafv2_web_acl_rule_group_association
    paths: rule_group_reference.arn
    error: WAFAssociatedItemException
    source: aws#28331, aws#46682
  - held: aws_wafv2_web_acl
    by: arn
    holders: aws_cloudfront_distribution
    paths: web_acl_id
    error: WAFAssociatedItemException
    source: API DeleteWebACL
  - held: aws_wafv2_web_acl
    by: arn
    holders: aws_wafv2_web_acl_association
    paths: web_acl_arn
    error: WAFAssociatedItemException
    source: API DeleteWebACL

  # CloudFront.
  - held: aws_cloudfront_cache_policy
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.cache_policy_id"
    error: CachePolicyInUse
    source: aws#33047, aws#21730
  - held: aws_cloudfront_origin_request_policy
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.origin_request_policy_id"
    error: OriginRequestPolicyInUse
    source: aws#33047, aws#21730
  - held: aws_cloudfront_response_headers_policy
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.response_headers_policy_id"
    error: ResponseHeadersPolicyInUse
    source: aws#33047, aws#21730
  - held: aws_cloudfront_function
    by: arn
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.function_association.function_arn"
    error: FunctionInUse
    source: aws#25249, aws#21730
  - held: aws_lambda_function
    by: arn
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.lambda_function_association.lambda_arn"
    error: InvalidParameterValueException
    source: aws#1721, aws#5818
  - held: aws_cloudfront_origin_access_control
    holders: aws_cloudfront_distribution
    paths: origin.origin_access_control_id
    error: OriginAccessControlInUse
    source: aws#28595
  - held: aws_cloudfront_origin_access_identity
    by: cloudfront_access_identity_path
    holders: aws_cloudfront_distribution
    paths: origin.s3_origin_config.origin_access_identity
    error: CloudFrontOriginAccessIdentityInUse
    source: API DeleteCloudFrontOriginAccessIdentity
  - held: aws_cloudfront_key_group
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.trusted_key_groups"
    error: ResourceInUse
    source: API DeleteKeyGroup
  - held: aws_cloudfront_public_key
    holders: aws_cloudfront_key_group
    paths: items
    error: PublicKeyInUse
    source: API DeletePublicKey
  - held: aws_cloudfront_realtime_log_config
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.realtime_log_config_arn"
    error: RealtimeLogConfigInUse
    source: API DeleteRealtimeLogConfig
  - held: aws_cloudfront_vpc_origin
    holders: aws_cloudfront_distribution
    paths: origin.vpc_origin_config.vpc_origin_id
    error: CannotDeleteEntityWhileInUse
    source: API DeleteVpcOrigin

  # The cloud would refuse, but the provider or the cloud detaches first.
  - held: aws_route_table
    holders: aws_route_table_association
    paths: route_table_id
    effect: detached
    note: Every association is removed, and subnets use the main table meanwhile.
    source: code aws_route_table
  - held: aws_eip
    holders: aws_eip_association
    paths: allocation_id
    effect: detached
    note: The address is disassociated.
    source: aws#1377
  - held: [aws_instance, aws_network_interface]
    holders: aws_eip
    paths: [instance, network_interface]
    effect: detached
    note: The address is disassociated.
    source: unconfirmed
  - held: [aws_instance, aws_network_interface]
    holders: aws_eip_association
    paths: [instance_id, network_interface_id]
    effect: detached
    note: The address is disassociated.
    source: unconfirmed
  - held: aws_network_acl
    holders: aws_network_acl_association
    paths: network_acl_id
    effect: detached
    note: The subnet goes back to the default ACL.
    source: unconfirmed
  - held: aws_vpc_dhcp_options
    holders: aws_vpc_dhcp_options_association
    paths: dhcp_options_id
    effect: detached
    note: The VPC is disassociated.
    source: unconfirmed
  - held: aws_network_interface
    holders: aws_network_interface_attachment
    paths: network_interface_id
    effect: detached
    note: The interface is detached, unless it is the primary one.
    source: unconfirmed
  - held: aws_instance
    holders: [aws_volume_attachment, aws_network_interface_attachment]
    paths: instance_id
    effect: detached
    note: A terminated instance lets go of its volumes and interfaces.
    source: unconfirmed
  - held: aws_iam_role
    by: [id, name]
    holders: aws_iam_instance_profile
    paths: role
    effect: detached
    note: The role is removed from the profile.
    source: unconfirmed

  # The delete succeeds.
  - held: [aws_ami, aws_ami_copy, aws_ami_from_instance]
    holders: aws_instance
    paths: ami
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeregisterImage
  - held: [aws_ami, aws_ami_copy, aws_ami_from_instance]
    holders: [aws_launch_template, aws_launch_configuration]
    paths: image_id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeregisterImage
  - held: aws_key_pair
    by: [id, key_name]
    holders: [aws_instance, aws_launch_template, aws_launch_configuration]
    paths: key_name
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeleteKeyPair names no precondition
  - held: aws_launch_template
    holders: [aws_instance, aws_autoscaling_group, aws_eks_node_group]
    paths: launch_template.id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeleteLaunchTemplate names no precondition
  - held: aws_launch_template
    holders: aws_autoscaling_group
    paths: mixed_instances_policy.**.launch_template_id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeleteLaunchTemplate names no precondition
  - held: aws_security_group
    holders: aws_launch_template
    paths: [vpc_security_group_ids, network_interfaces.security_groups]
    effect: soft
    note: The template does not hold the group, but its instances do.
    source: aws#34493
  - held: aws_security_group
    holders: aws_launch_configuration
    paths: security_groups
    effect: soft
    note: The template does not hold the group, but its instances do.
    source: aws#34493
  - held: aws_subnet
    holders: aws_launch_template
    paths: network_interfaces.subnet_id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: unconfirmed
  - held: [aws_security_group, aws_subnet]
    holders: aws_codebuild_project
    paths: vpc_config
    effect: soft
    note: It holds only while a job or its instance runs.
    source: unconfirmed
  - held: [aws_security_group, aws_subnet]
    holders: aws_cloudwatch_event_target
    paths: ecs_target
    effect: soft
    note: It holds only while a job or its instance runs.
    source: unconfirmed
  - held: [aws_security_group, aws_subnet]
    holders: aws_scheduler_schedule
    paths: target
    effect: soft
    note: It holds only while a job or its instance runs.
    source: unconfirmed
  - held: [aws_security_group, aws_subnet]
    holders: aws_glue_connection
    paths: physical_connection_requirements
    effect: soft
    note: It holds only while a job or its instance runs.
    source: unconfirmed
  - held: [aws_security_group, aws_subnet]
    holders: aws_batch_compute_environment
    paths: compute_resources
    effect: soft
    note: It holds only while a job or its instance runs.
    source: unconfirmed
  - held: aws_security_group
    holders: [aws_security_group_rule, aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule]
    paths: security_group_id
    effect: soft
    note: Rules go with their group.
    source: API DeleteSecurityGroup does not list them
  - held: aws_subnet
    holders: [aws_db_subnet_group, aws_elasticache_subnet_group]
    paths: subnet_ids
    effect: soft
    note: Only a database's interface holds the subnet.
    source: unconfirmed
  - held: aws_subnet
    holders: aws_network_acl
    paths: subnet_ids
    effect: soft
    note: The association goes with the subnet.
    source: unconfirmed
  - held: aws_subnet
    holders: [aws_route_table_association, aws_network_acl_association]
    paths: subnet_id
    effect: soft
    note: The association goes with the subnet.
    source: unconfirmed
  - held: aws_route_table
    holders: [aws_route, aws_vpc_endpoint_route_table_association]
    paths: route_table_id
    effect: soft
    note: Routes go with their table.
    source: unconfirmed
  - held: aws_route_table
    holders: aws_vpc_endpoint
    paths: route_table_ids
    effect: soft
    note: Routes go with their table.
    source: unconfirmed
  - held: aws_network_acl
    holders: aws_network_acl_rule
    paths: network_acl_id
    effect: soft
    note: Rules go with their ACL.
    source: unconfirmed
  - held: aws_vpc
    holders: [aws_lb_target_group, aws_alb_target_group, aws_flow_log]
    paths: vpc_id
    effect: soft
    note: It stays, and is of no use.
    source: unconfirmed
  - held: aws_ecs_task_definition
    by: arn
    holders: aws_ecs_service
    paths: task_definition
    effect: soft
    note: The revision turns inactive, and the service runs on.
    source: API DeregisterTaskDefinition
  - held: aws_ecs_task_definition
    by: arn
    holders: aws_cloudwatch_event_target
    paths: ecs_target.task_definition_arn
    effect: soft
    note: The revision turns inactive, and new tasks fail.
    source: unconfirmed
  - held: aws_lambda_layer_version
    holders: aws_lambda_function
    paths: layers
    effect: soft
    note: Functions keep a copy.
    source: API DeleteLayerVersion
  - held: aws_iam_instance_profile
    by: [id, name, arn]
    holders: [aws_instance, aws_launch_configuration]
    paths: iam_instance_profile
    effect: soft
    note: The workload loses its rights.
    source: API DeleteInstanceProfile
  - held: aws_iam_instance_profile
    by: [id, name, arn]
    holders: aws_launch_template
    paths: iam_instance_profile
    effect: soft
    note: Running instances stay, and later launches fail.
    source: unconfirmed
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: aws_ecs_service
    paths: load_balancer.target_group_arn
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: aws_autoscaling_group
    paths: [target_group_arns, traffic_source.identifier]
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: aws_autoscaling_attachment
    paths: lb_target_group_arn
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    paths: target_group_arn
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_instance, aws_lambda_function]
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    paths: target_id
    effect: soft
    note: The target stops getting traffic.
    source: unconfirmed
  - held: aws_instance
    holders: aws_elb
    paths: instances
    effect: soft
    note: The instance is deregistered.
    source: unconfirmed
  - held: [aws_lb, aws_alb]
    holders: [aws_lb_listener, aws_alb_listener]
    paths: load_balancer_arn
    effect: soft
    note: Listeners go with their balancer.
    source: API DeleteLoadBalancer
  - held: [aws_lb_listener, aws_alb_listener]
    holders:
      - aws_lb_listener_rule
      - aws_alb_listener_rule
      - aws_lb_listener_certificate
      - aws_alb_listener_certificate
    paths: listener_arn
    effect: soft
    note: Rules and certificate bindings go with their listener.
    source: unconfirmed
  - held: [aws_lb, aws_alb, aws_elb]
    by: dns_name
    holders: aws_route53_record
    paths: [alias.name, records]
    effect: soft
    note: The record points at nothing.
    source: API DeleteLoadBalancer
  - held: aws_cloudfront_distribution
    by: domain_name
    holders: aws_route53_record
    paths: [alias.name, records]
    effect: soft
    note: The record points at nothing.
    source: unconfirmed
  - held: aws_route53_health_check
    holders: aws_route53_record
    paths: health_check_id
    effect: soft
    note: Failover becomes unpredictable.
    source: API DeleteHealthCheck
  - held: aws_nat_gateway
    holders: aws_route
    paths: nat_gateway_id
    effect: soft
    note: The route stays, as a black hole.
    source: API DeleteNatGateway
  - held: aws_nat_gateway
    holders: [aws_route_table, aws_default_route_table]
    paths: route.nat_gateway_id
    effect: soft
    note: The route stays, as a black hole.
    source: API DeleteNatGateway
  - held:
      - aws_internet_gateway
      - aws_egress_only_internet_gateway
      - aws_vpn_gateway
      - aws_ec2_transit_gateway
      - aws_vpc_peering_connection
      - aws_network_interface
    holders: aws_route
    paths: ["*gateway_id", vpc_peering_connection_id, network_interface_id]
    effect: soft
    note: The route stays, as a black hole.
    source: unconfirmed
  - held:
      - aws_internet_gateway
      - aws_egress_only_internet_gateway
      - aws_vpn_gateway
      - aws_ec2_transit_gateway
      - aws_vpc_peering_connection
      - aws_network_interface
    holders: [aws_route_table, aws_default_route_table]
    paths: [route.*gateway_id, route.vpc_peering_connection_id, route.network_interface_id]
    effect: soft
    note: The route stays, as a black hole.
    source: unconfirmed
  - held: aws_elasticache_user
    by: [id, user_id]
    holders: aws_elasticache_user_group
    paths: user_ids
    effect: soft
    note: The user is removed from its groups, unless it is a default user.
    source: API DeleteUser
  - held: aws_acm_certificate
    holders: aws_acm_certificate_validation
    paths: certificate_arn
    effect: soft
    note: A validation has no remote object.
    source: unconfirmed
  - held: [aws_instance, aws_ebs_volume, aws_nat_gateway]
    holders: aws_cloudwatch_metric_alarm
    paths: [dimensions, metric_query.metric.dimensions]
    effect: soft
    note: The alarm gets no more data.
    source: unconfirmed
  - held: aws_autoscaling_policy
    by: arn
    holders: aws_cloudwatch_metric_alarm
    paths: [alarm_actions, ok_actions, insufficient_data_actions]
    effect: soft
    note: The action fails.
    source: unconfirmed

  # Attributes that only report, and deletes that leave the object in place.
  - held: aws_*
    holders: aws_cloudwatch_metric_alarm
    paths: [dimensions, metric_query.metric.dimensions]
    effect: none
    note: A dimension is a label, and many types can share its value.
    source: unconfirmed
  - held: aws_default_*
    holders: "*"
    paths: "**"
    effect: none
    note: The delete only removes it from the state, by default.
    source: unconfirmed
  - held: [aws_vpc, aws_subnet]
    holders: aws_default_*
    paths: "**"
    effect: none
    note: Default objects go with their VPC.
    source: unconfirmed
  - held: [aws_route_table, aws_network_acl, aws_vpc_dhcp_options]
    holders: aws_vpc
    paths: [main_route_table_id, default_route_table_id, default_network_acl_id, dhcp_options_id]
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_eip_association
    holders: aws_eip
    paths: association_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_instance
    holders: aws_network_interface
    paths: attachment.instance
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_instance
    holders: aws_route
    paths: instance_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_ebs_volume
    holders: aws_instance
    paths: ebs_block_device.volume_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_ebs_snapshot
    holders: aws_ebs_volume
    paths: snapshot_id
    effect: none
    note: A volume does not need the snapshot that it came from.
    source: unconfirmed
  - held: aws_ebs_volume
    holders: aws_ebs_snapshot
    paths: volume_id
    effect: none
    note: A snapshot outlives its volume.
    source: unconfirmed
  - held: aws_instance
    holders: aws_ami_from_instance
    paths: source_instance_id
    effect: none
    note: An image outlives its instance.
    source: unconfirmed

  # Soft for every holder; these come last, as the first match wins. Where an id is only a name, which any
  # attribute could share by chance, it counts on the paths that take such a name.
  - held: aws_iam_role
    by: arn
    holders: "*"
    paths: "**"
    effect: soft
    note: The workload loses its rights.
    source: API DeleteRole lists only policies and profiles as blockers
  - held: aws_kms_key
    by: [id, arn]
    holders: "*"
    paths: "**"
    effect: soft
    note: Deletion is scheduled, and the key stops working.
    source: API ScheduleKeyDeletion
  - held: [aws_sns_topic, aws_sqs_queue, aws_secretsmanager_secret]
    by: [id, arn]
    holders: "*"
    paths: "**"
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held:
      - aws_cloudwatch_log_group
      - aws_s3_bucket
      - aws_ssm_parameter
      - aws_kms_alias
      - aws_lambda_function
      - aws_dynamodb_table
    by: arn
    holders: "*"
    paths: "**"
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: aws_s3_bucket
    by: id
    holders: aws_*
    paths: ["**.*bucket", "**.*bucket_name"]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: aws_cloudwatch_log_group
    by: id
    holders: aws_*
    paths: ["**.*log_group", "**.*log_group_name"]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: aws_lambda_function
    by: id
    holders:
      - aws_lambda_permission
      - aws_lambda_event_source_mapping
      - aws_lambda_alias
      - aws_lambda_function_url
      - aws_lambda_function_event_invoke_config
    paths: function_name
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed

indirect:
  # A gateway cannot be detached while its VPC has a public address.
  - held: aws_internet_gateway
    holders: [aws_instance, aws_nat_gateway]
    when: {public_ip: "*"}
    equal:
      - holder: subnet_id > aws_subnet.id > vpc_id
        held: vpc_id
    survivors: true
    error: DependencyViolation
    note: A gateway cannot be detached while its VPC has a public address.
    source: tf#497, tf#1303, API DetachInternetGateway
  - held: aws_internet_gateway
    holders: aws_eip
    equal:
      - holder: instance > aws_instance.id > subnet_id > aws_subnet.id > vpc_id
        held: vpc_id
    survivors: true
    error: DependencyViolation
    note: A gateway cannot be detached while its VPC has a public address.
    source: tf#497, tf#1303, API DetachInternetGateway
  - held: aws_internet_gateway
    holders: aws_eip
    equal:
      - holder: network_interface > aws_network_interface.id > subnet_id > aws_subnet.id > vpc_id
        held: vpc_id
    survivors: true
    error: DependencyViolation
    note: A gateway cannot be detached while its VPC has a public address.
    source: tf#497, tf#1303, API DetachInternetGateway
  - held: aws_internet_gateway
    holders: [aws_lb, aws_alb]
    when: {internal: false}
    equal:
      - holder: vpc_id
        held: vpc_id
    survivors: true
    error: DependencyViolation
    note: A gateway cannot be detached while its VPC has a public address.
    source: tf#497, tf#1303, API DetachInternetGateway
  - held: aws_internet_gateway
    holders: aws_ecs_service
    when: {network_configuration.assign_public_ip: true}
    equal:
      - holder: network_configuration.subnets > aws_subnet.id > vpc_id
        held: vpc_id
    survivors: true
    error: DependencyViolation
    note: A gateway cannot be detached while its VPC has a public address.
    source: tf#497, tf#1303, API DetachInternetGateway

  # Addresses and interfaces.
  - held: aws_vpc_ipv4_cidr_block_association
    holders: aws_subnet
    equal:
      - holder: vpc_id
        held: vpc_id
    inside:
      - holder: cidr_block
        held: cidr_block
    survivors: true
    note: The subnet's range lies in this block.
    source: API DisassociateVpcCidrBlock, docs aws_subnet
  - held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: launch_template.id > aws_launch_template.id > vpc_security_group_ids
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: launch_template.id > aws_launch_template.id > network_interfaces.security_groups
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: mixed_instances_policy.launch_template.launch_template_specification.launch_template_id > aws_launch_template.id > vpc_security_group_ids
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: mixed_instances_policy.launch_template.launch_template_specification.launch_template_id > aws_launch_template.id > network_interfaces.security_groups
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: launch_configuration > aws_launch_configuration.id > security_groups
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - held: aws_subnet
    holders: aws_db_instance
    equal:
      - holder: db_subnet_group_name > aws_db_subnet_group.name > subnet_ids
        held: id
    error: DependencyViolation
    note: It holds only the subnets in which it has an interface.
    source: inferred
  - held: aws_subnet
    holders: aws_elasticache_cluster
    equal:
      - holder: subnet_group_name > aws_elasticache_subnet_group.name > subnet_ids
        held: id
    error: DependencyViolation
    note: It holds only the subnets in which it has an interface.
    source: inferred
  - held: [aws_lb_listener, aws_alb_listener]
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    equal:
      - holder: target_id
        held: load_balancer_arn
      - holder: port
        held: port
    survivors: true
    error: ResourceInUse
    note: The balancer is registered in a network target group on this port.
    source: aws#34860

  # A workload needs its rights to clean up after itself.
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: iam_role
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: iam_role > aws_iam_role.arn > name
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: task_definition > aws_ecs_task_definition.arn > execution_role_arn > aws_iam_role.arn > name
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: task_definition > aws_ecs_task_definition.arn > task_role_arn > aws_iam_role.arn > name
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_lambda_function
    when: {vpc_config.subnet_ids: "*"}
    equal:
      - holder: role > aws_iam_role.arn > name
        held: role
    note: Without its rights it leaves interfaces behind, which hold the subnet and the group.
    source: aws#9495
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_eks_node_group
    equal:
      - holder: node_role_arn > aws_iam_role.arn > name
        held: role
    note: Without its rights it leaves interfaces behind, which hold the subnet and the group.
    source: aws#9495
  - held: aws_ecs_cluster
    holders: aws_autoscaling_group
    equal:
      - holder: arn > aws_ecs_capacity_provider.auto_scaling_group_provider.auto_scaling_group_arn > name > aws_ecs_cluster_capacity_providers.capacity_providers > cluster_name
        held: name
    error: ClusterContainsContainerInstancesException
    note: Its instances are registered in the cluster.
    source: aws#11409, API DeleteCluster

unique:
  # Security group rules are compared under permissions.
  - types: aws_security_group
    key: name
    within: vpc_id
    prefix: name_prefix
    error: InvalidGroup.Duplicate
    source: aws#9155, API CreateSecurityGroup
  - types: aws_route
    key: [route_table_id, destination_cidr_block|destination_ipv6_cidr_block|destination_prefix_list_id]
    error: RouteAlreadyExists
    source: aws#30244, terraform-aws-modules/terraform-aws-vpc#44
  - types: aws_route_table_association
    key: subnet_id|gateway_id
    error: Resource.AlreadyAssociated
    source: aws#38960, aws#73
  - types: aws_network_acl_rule
    key: [network_acl_id, rule_number]
    within: egress
    error: NetworkAclEntryAlreadyExists
    source: unconfirmed
  - types: aws_subnet
    key: vpc_id
    overlap: cidr_block
    error: InvalidSubnet.Conflict
    source: unconfirmed
  - types: aws_route53_record
    key: [zone_id, name, type]
    within: set_identifier
    fold: true
    worldwide: true
    silent_if: allow_overwrite
    error: InvalidChangeBatch
    source: aws#6761, aws#7918
  - types: [aws_lb_target_group, aws_alb_target_group]
    key: name
    prefix: name_prefix
    error: DuplicateTargetGroupName
    source: API CreateTargetGroup, aws#636
  - types: [aws_lb, aws_alb]
    key: name
    prefix: name_prefix
    error: DuplicateLoadBalancerName
    source: API CreateLoadBalancer
  - types: [aws_lb_listener, aws_alb_listener]
    key: [load_balancer_arn, port]
    error: DuplicateListener
    source: API CreateListener
  - types: [aws_lb_listener_rule, aws_alb_listener_rule]
    key: [listener_arn, priority]
    error: PriorityInUse
    source: API CreateRule, aws#636
  - types: aws_launch_configuration
    key: name
    prefix: name_prefix
    error: AlreadyExists
    source: API CreateLaunchConfiguration
  - types: aws_autoscaling_group
    key: name
    prefix: name_prefix
    error: AlreadyExists
    source: API CreateAutoScalingGroup
  - types: aws_launch_template
    key: name
    prefix: name_prefix
    error: InvalidLaunchTemplateName.AlreadyExistsException
    source: unconfirmed
  - types: aws_iam_role
    key: name
    prefix: name_prefix
    error: EntityAlreadyExists
    source: API CreateRole
  - types: aws_iam_policy
    key: name
    prefix: name_prefix
    error: EntityAlreadyExists
    source: API CreatePolicy
  - types: aws_iam_instance_profile
    key: name
    prefix: name_prefix
    error: EntityAlreadyExists
    source: API CreateInstanceProfile
  - types: aws_db_parameter_group
    key: name
    prefix: name_prefix
    error: DBParameterGroupAlreadyExists
    source: API CreateDBParameterGroup
  - types: aws_rds_cluster_parameter_group
    key: name
    prefix: name_prefix
    error: DBParameterGroupAlreadyExists
    source: API CreateDBParameterGroup
  - types: aws_db_subnet_group
    key: name
    prefix: name_prefix
    error: DBSubnetGroupAlreadyExists
    source: API CreateDBSubnetGroup
  - types: aws_db_option_group
    key: name
    prefix: name_prefix
    error: OptionGroupAlreadyExistsFault
    source: API CreateOptionGroup
  - types: aws_cloudwatch_log_group
    key: name
    prefix: name_prefix
    error: ResourceAlreadyExistsException
    source: API CreateLogGroup
  - types: aws_kms_alias
    key: name
    prefix: name_prefix
    error: AlreadyExistsException
    source: API CreateAlias
  - types: aws_key_pair
    key: key_name
    prefix: key_name_prefix
    error: InvalidKeyPair.Duplicate
    source: unconfirmed
  - types: aws_db_instance
    key: identifier
    prefix: identifier_prefix
    error: DBInstanceAlreadyExists
    source: API CreateDBInstance
  - types: aws_rds_cluster
    key: cluster_identifier
    prefix: cluster_identifier_prefix
    error: DBClusterAlreadyExistsFault
    source: API CreateDBCluster
  - types: aws_elasticache_parameter_group
    key: name
    error: CacheParameterGroupAlreadyExists
    source: API CreateCacheParameterGroup
  - types: aws_elasticache_subnet_group
    key: name
    error: CacheSubnetGroupAlreadyExists
    source: API CreateCacheSubnetGroup
  - types: aws_cloudfront_cache_policy
    key: name
    error: CachePolicyAlreadyExists
    source: API CreateCachePolicy
  - types: aws_cloudfront_origin_request_policy
    key: name
    error: OriginRequestPolicyAlreadyExists
    source: API CreateOriginRequestPolicy
  - types: aws_cloudfront_response_headers_policy
    key: name
    error: ResponseHeadersPolicyAlreadyExists
    source: API CreateResponseHeadersPolicy
  - types: aws_cloudfront_function
    key: name
    error: FunctionAlreadyExists
    source: API CreateFunction
  - types: aws_cloudfront_origin_access_control
    key: name
    error: OriginAccessControlAlreadyExists
    source: API CreateOriginAccessControl
  - types: aws_cloudfront_distribution
    key: aliases
    worldwide: true
    error: CNAMEAlreadyExists
    source: API CreateDistribution
  - types: aws_wafv2_ip_set
    key: name
    within: scope
    prefix: name_prefix
    error: WAFDuplicateItemException
    source: API CreateIPSet
  - types: aws_wafv2_web_acl
    key: name
    within: scope
    prefix: name_prefix
    error: WAFDuplicateItemException
    source: API CreateWebACL
  - types: aws_wafv2_rule_group
    key: name
    within: scope
    prefix: name_prefix
    error: WAFDuplicateItemException
    source: API CreateIPSet, CreateWebACL
  - types: aws_lambda_function
    key: function_name
    error: ResourceConflictException
    source: API CreateFunction
  - types: aws_lambda_permission
    key: [function_name, statement_id]
    within: qualifier
    prefix: statement_id_prefix
    error: ResourceConflictException
    source: API AddPermission
  - types: aws_ecs_service
    key: name
    within: cluster
    note: The name stays taken while the service drains.
    source: API DeleteService
  - types: aws_s3_bucket
    key: bucket
    worldwide: true
    prefix: bucket_prefix
    error: BucketAlreadyOwnedByYou
    source: API CreateBucket
  - types: aws_secretsmanager_secret
    key: name
    prefix: name_prefix
    error: ResourceExistsException
    note: The name stays taken for the recovery window, 7 to 30 days.
    source: API CreateSecret, DeleteSecret
  - types: aws_ecr_repository
    key: name
    error: RepositoryAlreadyExistsException
    source: API CreateRepository
  - types: aws_dynamodb_table
    key: name
    error: ResourceInUseException
    source: API CreateTable
  - types: aws_ssm_parameter
    key: name
    silent_if: overwrite
    error: ParameterAlreadyExists
    source: API PutParameter
  - types: aws_efs_mount_target
    key: [file_system_id, subnet_id]
    error: MountTargetConflict
    source: API CreateMountTarget

  # The second create succeeds, and the old delete then removes the shared object.
  - types: aws_iam_role_policy_attachment
    key: [role, policy_arn]
    effect: silent
    source: aws#32529, tf#10918
  - types: aws_iam_user_policy_attachment
    key: [user, policy_arn]
    effect: silent
    source: aws#32529, tf#10918
  - types: aws_iam_group_policy_attachment
    key: [group, policy_arn]
    effect: silent
    source: aws#32529, tf#10918
  - types: aws_iam_role_policy
    key: [role, name]
    effect: silent
    prefix: name_prefix
    source: API PutRolePolicy overwrites
  - types: aws_cloudwatch_event_rule
    key: name
    effect: silent
    within: event_bus_name
    prefix: name_prefix
    source: API PutRule overwrites
  - types: aws_sns_topic
    key: name
    effect: silent
    prefix: name_prefix
    source: API CreateTopic
  - types: aws_sqs_queue
    key: name
    effect: silent
    prefix: name_prefix
    note: A queue with other settings is refused, and a deleted name is blocked for 60 seconds.
    source: API CreateQueue
  - types: aws_s3_bucket_policy
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_public_access_block
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_ownership_controls
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_versioning
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_logging
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_notification
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_lifecycle_configuration
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_cors_configuration
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_website_configuration
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_replication_configuration
    key: bucket
    effect: silent
    source: unconfirmed
  - types: aws_s3_bucket_server_side_encryption_configuration
    key: bucket
    effect: silent
    source: unconfirmed

slow:
  - holders: aws_lambda_function
    held: [aws_security_group, aws_subnet]
    delay: up to about 35 minutes later
    note: The provider waits at least 45 minutes, and over an hour has been reported.
    source: code aws_network_interface, aws#35986, aws#32130
  - holders: [aws_lb, aws_alb, aws_elb]
    held: [aws_security_group, aws_subnet]
    delay: 1 to 5 minutes later
    note: The provider waits 15 minutes for a group, and 20 for a subnet.
    source: docs aws_security_group, aws_subnet; aws#151; the delay is unconfirmed
  - holders: aws_ecs_service
    held: [aws_security_group, aws_subnet]
    delay: after a rollout and draining, 2 to 10 minutes later
    note: With wait_for_steady_state, an update waits for the rollout.
    source: aws#3414, aws#17548; the delay is unconfirmed
  - holders:
      - aws_db_instance
      - aws_rds_cluster
      - aws_dms_replication_instance
      - aws_comprehend_document_classifier
      - aws_comprehend_entity_recognizer
      - aws_quicksight_vpc_connection
    held: [aws_security_group, aws_subnet]
    delay: about 5 minutes later
    note: The provider waits at least 10 minutes, and tries to detach the interfaces itself.
    source: code aws_network_interface, tf#37971
  - holders: aws_autoscaling_group
    held: [aws_security_group, aws_subnet]
    delay: only when its instances are replaced
    note: An instance_refresh block replaces them after an update.
    source: aws#34493, aws#9495
  - holders: aws_emr_cluster
    held: aws_security_group
    delay: only when the rules that EMR added are gone
    note: Set revoke_rules_on_delete on its groups, and apply that first.
    source: aws#1454, aws#2074
  - holders: [aws_eks_node_group, aws_sagemaker_notebook_instance]
    held: [aws_security_group, aws_subnet]
    delay: only when its interfaces are gone, and one can leak
    source: aws#20405, aws#26090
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
  - holders: [aws_lb_listener, aws_alb_listener, aws_lb_listener_certificate, aws_alb_listener_certificate, aws_elb]
    held: aws_acm_certificate
    delay: some seconds later
    source: aws#3866; the delay is unconfirmed
  - holders: [aws_api_gateway_domain_name, aws_apigatewayv2_domain_name]
    held: aws_acm_certificate
    delay: 10 to 20 minutes later
    source: tf#18997, amplify-education/serverless-domain-manager#32
  - holders: aws_cloudfront_distribution
    held: aws_lambda_function
    delay: 30 minutes to some hours later
    note: Lambda@Edge replicas outlast the delete timeout; delete the function in a later change.
    source: aws#1721, pulumi/pulumi-aws#1045
  - holders: aws_cloudfront_distribution
    held: [aws_cloudfront_*_policy, aws_cloudfront_function, aws_acm_certificate]
    when: {wait_for_deployment: false}
    delay: once it is deployed, some minutes later
    note: Set wait_for_deployment.
    source: unconfirmed
  - holders: aws_nat_gateway
    held: aws_eip
    delay: a moment later
    note: A second run passes.
    source: aws#49299, terraform-aws-modules/terraform-aws-vpc#64
  - holders: aws_ecs_service
    held: aws_internet_gateway
    when: {network_configuration.assign_public_ip: true}
    delay: once its tasks have drained, 5 to 20 minutes later
    source: alchemy-run/alchemy#1125

inline:
  - parents: [aws_security_group, aws_default_security_group]
    attribute: ingress
    children: aws_security_group_rule
    link: security_group_id
    when: {type: ingress}
    source: docs aws_security_group, aws#7058
  - parents: [aws_security_group, aws_default_security_group]
    attribute: ingress
    children: aws_vpc_security_group_ingress_rule
    link: security_group_id
    source: docs aws_vpc_security_group_ingress_rule
  - parents: [aws_security_group, aws_default_security_group]
    attribute: egress
    children: aws_security_group_rule
    link: security_group_id
    when: {type: egress}
    source: docs aws_security_group, aws#7058
  - parents: [aws_security_group, aws_default_security_group]
    attribute: egress
    children: aws_vpc_security_group_egress_rule
    link: security_group_id
    source: docs aws_vpc_security_group_ingress_rule
  - parents: [aws_route_table, aws_default_route_table]
    attribute: route
    children: aws_route
    link: route_table_id
    source: docs aws_route
  - parents: aws_network_acl
    attribute: ingress
    children: aws_network_acl_rule
    link: network_acl_id
    when: {egress: false}
    source: docs aws_network_acl
  - parents: aws_network_acl
    attribute: egress
    children: aws_network_acl_rule
    link: network_acl_id
    when: {egress: true}
    source: docs aws_network_acl
  - parents: aws_network_acl
    attribute: subnet_ids
    children: aws_network_acl_association
    link: network_acl_id
    source: unconfirmed
  - parents: aws_instance
    attribute: vpc_security_group_ids
    children: aws_network_interface_sg_attachment
    link: network_interface_id
    by: primary_network_interface_id
    source: docs aws_network_interface_sg_attachment
  # An instance reports the groups of its first interface, which may be a resource of its own.
  - parents: aws_instance
    attribute: vpc_security_group_ids
    children: aws_network_interface
    link: id
    by: primary_network_interface_id
    source: unconfirmed
  - parents: aws_network_interface
    attribute: security_groups
    children: aws_network_interface_sg_attachment
    link: network_interface_id
    source: docs aws_network_interface_sg_attachment
  - parents: aws_autoscaling_group
    attribute: target_group_arns
    children: aws_autoscaling_attachment
    link: autoscaling_group_name
    when: {lb_target_group_arn: "*"}
    by: [id, name]
    source: docs aws_autoscaling_attachment
  - parents: aws_autoscaling_group
    attribute: load_balancers
    children: aws_autoscaling_attachment
    link: autoscaling_group_name
    when: {elb: "*"}
    by: [id, name]
    source: docs aws_autoscaling_attachment
  - parents: aws_iam_role
    attribute: managed_policy_arns
    children: aws_iam_role_policy_attachment
    link: role
    by: [id, name]
    source: aws#27067
  - parents: aws_iam_role
    attribute: managed_policy_arns
    children: aws_iam_policy_attachment
    link: roles
    by: [id, name]
    source: unconfirmed
  - parents: aws_iam_role
    attribute: managed_policy_arns
    children: aws_iam_role_policy_attachments_exclusive
    link: role_name
    by: [id, name]
    source: unconfirmed
  - parents: aws_iam_role
    attribute: inline_policy
    children: aws_iam_role_policy
    link: role
    by: [id, name]
    source: unconfirmed
  - parents: aws_iam_policy_attachment
    children:
      - aws_iam_policy_attachment
      - aws_iam_role_policy_attachment
      - aws_iam_user_policy_attachment
      - aws_iam_group_policy_attachment
    link: policy_arn
    by: policy_arn
    source: tf#4165, aws#10459
  - parents: aws_vpc_endpoint
    attribute: security_group_ids
    children: aws_vpc_endpoint_security_group_association
    link: vpc_endpoint_id
    source: unconfirmed
  - parents: aws_vpc_endpoint
    attribute: subnet_ids
    children: aws_vpc_endpoint_subnet_association
    link: vpc_endpoint_id
    source: unconfirmed
  - parents: aws_vpc_endpoint
    attribute: route_table_ids
    children: aws_vpc_endpoint_route_table_association
    link: vpc_endpoint_id
    source: unconfirmed
  - parents: aws_ec2_managed_prefix_list
    attribute: entry
    children: aws_ec2_managed_prefix_list_entry
    link: prefix_list_id
    source: unconfirmed
  - parents: aws_instance
    attribute: ebs_block_device
    children: aws_volume_attachment
    link: instance_id
    source: unconfirmed
  - parents: aws_wafv2_web_acl
    attribute: rule
    children: [aws_wafv2_web_acl_rule, aws_wafv2_web_acl_rule_group_association]
    link: web_acl_arn
    source: unconfirmed
  - parents: aws_nat_gateway
    attribute: secondary_allocation_ids
    children: aws_nat_gateway_eip_association
    link: nat_gateway_id
    source: unconfirmed
  - parents: aws_internet_gateway
    attribute: vpc_id
    children: aws_internet_gateway_attachment
    link: internet_gateway_id
    source: unconfirmed
  - parents: aws_vpn_gateway
    attribute: vpc_id
    children: aws_vpn_gateway_attachment
    link: vpn_gateway_id
    source: unconfirmed
  - parents: aws_route53_zone
    attribute: vpc
    children: aws_route53_zone_association
    link: zone_id
    source: unconfirmed

permissions:
  - types: [aws_security_group, aws_default_security_group]
    blocks: [ingress, egress]
    group: id
    protocol: protocol
    from: from_port
    to: to_port
    peers: [cidr_blocks, ipv6_cidr_blocks, prefix_list_ids, security_groups]
    peer_after: /
    self: self
    source: inferred
  - types: aws_security_group_rule
    direction_from: type
    group: security_group_id
    protocol: protocol
    from: from_port
    to: to_port
    peers: [cidr_blocks, ipv6_cidr_blocks, prefix_list_ids, source_security_group_id]
    peer_after: /
    self: self
    import: "{group}_{direction}_{protocol}_{from}_{to}_{peers}"
    import_self: self
    import_any: all
    source: aws#25173, aws#6276
  - types: aws_vpc_security_group_ingress_rule
    direction: ingress
    group: security_group_id
    protocol: ip_protocol
    from: from_port
    to: to_port
    peers: [cidr_ipv4, cidr_ipv6, prefix_list_id, referenced_security_group_id]
    peer_after: /
    lookup: aws ec2 describe-security-group-rules --filters Name=group-id,Values={group}
    source: inferred
  - types: aws_vpc_security_group_egress_rule
    direction: egress
    group: security_group_id
    protocol: ip_protocol
    from: from_port
    to: to_port
    peers: [cidr_ipv4, cidr_ipv6, prefix_list_id, referenced_security_group_id]
    peer_after: /
    lookup: aws ec2 describe-security-group-rules --filters Name=group-id,Values={group}
    source: inferred

travel:
  - groups: aws_security_group
    rules: aws_security_group_rule
    paths: [security_group_id, source_security_group_id]
    source: by nature
  - groups: aws_security_group
    rules: [aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule]
    paths: [security_group_id, referenced_security_group_id]
    source: by nature

wrong_values:
  - types: aws_instance
    path: security_groups
    matches: ^sg-[0-9a-f]+$
    refers: [aws_security_group.id, aws_default_security_group.id]
    wants: names
    given: ids
    replaces: true
    use: vpc_security_group_ids
    source: aws#5591, tf#13749
  - types: aws_instance
    path: vpc_security_group_ids
    unless: ^sg-
    refers: aws_security_group.name
    wants: ids
    given: names
    fix: Use the group's id.
    source: unconfirmed
  - types: aws_route
    path: gateway_id
    matches: ^nat-
    refers: aws_nat_gateway.id
    wants: the id of an internet or VPN gateway
    given: a NAT gateway's id
    use: nat_gateway_id
    source: docs aws_route
  - types: aws_route
    path: gateway_id
    matches: ^eigw-
    refers: aws_egress_only_internet_gateway.id
    wants: the id of an internet or VPN gateway
    given: an egress-only gateway's id
    use: egress_only_gateway_id
    source: docs aws_route
  - types: aws_route_table
    path: route.gateway_id
    matches: ^nat-
    refers: aws_nat_gateway.id
    wants: the id of an internet or VPN gateway
    given: a NAT gateway's id
    use: nat_gateway_id
    source: inferred
  - types: aws_route_table
    path: route.gateway_id
    matches: ^eigw-
    refers: aws_egress_only_internet_gateway.id
    wants: the id of an internet or VPN gateway
    given: an egress-only gateway's id
    use: egress_only_gateway_id
    source: inferred
  - types: aws_db_instance
    path: kms_key_id
    matches: ^(alias/|arn:.*:alias/|mrk-|[0-9a-f]{8}-)
    refers: [aws_kms_key.id, aws_kms_key.key_id, aws_kms_alias.name, aws_kms_alias.arn]
    wants: a key's arn
    given: a key id or an alias
    replaces: true
    fix: Use the key's arn.
    source: unconfirmed
  - types: aws_instance
    path: root_block_device.kms_key_id
    matches: ^(alias/|arn:.*:alias/|mrk-|[0-9a-f]{8}-)
    refers: [aws_kms_key.id, aws_kms_key.key_id, aws_kms_alias.name, aws_kms_alias.arn]
    wants: a key's arn
    given: a key id or an alias
    replaces: true
    fix: Use the key's arn.
    source: unconfirmed

outside:
  - types: aws_security_group
    lookup: aws ec2 describe-network-interfaces --filters Name=group-id,Values={id}
    source: API DeleteCluster (EKS), aws#20405
  - types: aws_subnet
    lookup: aws ec2 describe-network-interfaces --filters Name=subnet-id,Values={id}
    source: API DeleteCluster (EKS), aws#20405
  - types: aws_vpc
    lookup: aws ec2 describe-network-interfaces --filters Name=vpc-id,Values={id}
    source: API DeleteCluster (EKS), aws#20405
  - types: [aws_lb_target_group, aws_alb_target_group]
    lookup: aws elbv2 describe-target-groups --target-group-arns {arn} --query 'TargetGroups[].LoadBalancerArns'
    source: unconfirmed
  - types: aws_acm_certificate
    lookup: aws acm describe-certificate --certificate-arn {arn} --query Certificate.InUseBy
    source: unconfirmed
  - types: aws_iam_policy
    lookup: aws iam list-entities-for-policy --policy-arn {arn}
    source: unconfirmed
  - types: aws_db_option_group
    lookup: aws rds describe-db-snapshots --query "DBSnapshots[?OptionGroupName=='{name}'].DBSnapshotIdentifier"
    source: aws#4597, cloudposse/terraform-aws-rds#74

passing_errors:
  # ResourceInUse needs its colon, since DynamoDB reports a duplicate table as ResourceInUseException.
  - in_use:
      - DependencyViolation
      - "ResourceInUse:"
      - "ResourceInUseException: Certificate"
      - DeleteConflict
      - InvalidIPAddress.InUse
      - TrustStoreInUse
      - InvalidDBParameterGroupState
      - InvalidOptionGroupStateFault
      - InvalidDBSubnetGroupStateFault
      - InvalidCacheParameterGroupState
      - CacheSubnetGroupInUse
      - WAFAssociatedItemException
      - CachePolicyInUse
      - OriginRequestPolicyInUse
      - ResponseHeadersPolicyInUse
      - FunctionInUse
      - OriginAccessControlInUse
      - CloudFrontOriginAccessIdentityInUse
      - PublicKeyInUse
      - RealtimeLogConfigInUse
      - CannotDeleteEntityWhileInUse
      - ClusterContainsContainerInstancesException
    source: the holds above
  - not_visible:
      - InvalidGroup.NotFound
      - InvalidSubnetID.NotFound
      - InvalidRouteTableID.NotFound
      - InvalidAllocationID.NotFound
      - TargetGroupNotFound
      - CertificateNotFound
      - Invalid IAM Instance Profile
      - cannot be assumed by Lambda
    source: unconfirmed
