# Types: aws_security_group* aws_default_security_group aws_default_route_table aws_default_network_acl aws_subnet aws_vpc* aws_eip* aws_nat_gateway* aws_*internet_gateway* aws_route aws_route_table* aws_main_route_* aws_network* aws_vpn_* aws_customer_gateway aws_flow_log aws_ec2_managed_* aws_ec2_subnet_* aws_ec2_transit_* aws_ec2_client_* aws_ec2_traffic_* aws_ec2_tag aws_dx_* aws_verifiedaccess_*
# Networks, security groups, routes and gateways.
version: 1

holds:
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
    holders: [
      aws_db_proxy, aws_db_proxy_endpoint, aws_docdb_cluster, aws_neptune_cluster, aws_redshift_cluster,
      aws_dms_replication_instance,
    ]
    paths: vpc_security_group_ids
    confidence: inferred
    error: DependencyViolation
    source: inferred
  - held: aws_security_group
    holders: [
      aws_elasticache_cluster, aws_elasticache_replication_group, aws_elasticache_serverless_cache,
      aws_memorydb_cluster, aws_dax_cluster, aws_redshiftserverless_workgroup,
    ]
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
    paths: [
      ec2_attributes.emr_managed_master_security_group, ec2_attributes.emr_managed_slave_security_group,
      ec2_attributes.service_access_security_group, ec2_attributes.additional_master_security_groups,
      ec2_attributes.additional_slave_security_groups,
    ]
    error: DependencyViolation
    source: aws#1454, aws#5413
  - held: aws_security_group
    holders: aws_sagemaker_notebook_instance
    paths: security_groups
    error: DependencyViolation
    source: aws#26090
  - held: aws_security_group
    holders: [
      aws_route53_resolver_endpoint, aws_ec2_client_vpn_endpoint, aws_ec2_instance_connect_endpoint,
      aws_apigatewayv2_vpc_link, aws_fsx_lustre_file_system, aws_fsx_windows_file_system, aws_fsx_ontap_file_system,
      aws_fsx_openzfs_file_system, aws_quicksight_vpc_connection, aws_opensearchserverless_vpc_endpoint,
    ]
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
    holders: [
      aws_subnet, aws_security_group, aws_route_table, aws_network_acl, aws_internet_gateway, aws_vpn_gateway,
      aws_vpc_endpoint,
    ]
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
    holders: [
      aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule,
      aws_ec2_transit_gateway_prefix_list_reference,
    ]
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
    paths: [
      firewall_policy.stateful_rule_group_reference.resource_arn,
      firewall_policy.stateless_rule_group_reference.resource_arn,
    ]
    error: InvalidOperationException
    source: aws#20284, tf#30693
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
  - held: aws_network_interface
    holders: aws_eip
    paths: [instance, network_interface]
    effect: detached
    note: The address is disassociated.
    source: unconfirmed
  - held: aws_network_interface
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
  - held: [
      aws_internet_gateway, aws_egress_only_internet_gateway, aws_vpn_gateway, aws_ec2_transit_gateway,
      aws_vpc_peering_connection, aws_network_interface,
    ]
    holders: aws_route
    paths: ["*gateway_id", vpc_peering_connection_id, network_interface_id]
    effect: soft
    note: The route stays, as a black hole.
    source: unconfirmed
  - held: [
      aws_internet_gateway, aws_egress_only_internet_gateway, aws_vpn_gateway, aws_ec2_transit_gateway,
      aws_vpc_peering_connection, aws_network_interface,
    ]
    holders: [aws_route_table, aws_default_route_table]
    paths: [route.*gateway_id, route.vpc_peering_connection_id, route.network_interface_id]
    effect: soft
    note: The route stays, as a black hole.
    source: unconfirmed
  - held: aws_nat_gateway
    holders: aws_cloudwatch_metric_alarm
    paths: [dimensions, metric_query.metric.dimensions]
    effect: soft
    note: The alarm gets no more data.
    source: unconfirmed
  - held: [aws_vpc, aws_subnet]
    holders: aws_default_*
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
  - held: aws_vpc
    holders: [
      aws_route53_zone, aws_route53_zone_association, aws_route53_vpc_association_authorization,
      aws_vpc_dhcp_options_association, aws_vpc_peering_connection, aws_vpc_peering_connection_accepter,
      aws_vpc_ipv4_cidr_block_association, aws_vpc_ipv6_cidr_block_association,
      aws_service_discovery_private_dns_namespace, aws_s3_access_point, aws_codebuild_project,
    ]
    effect: soft
    note: The association goes with the VPC.
    source: inferred
  - held: aws_subnet
    holders: [aws_*_subnet_group, aws_flow_log, aws_ec2_tag, aws_ram_resource_association, aws_eks_fargate_profile]
    effect: soft
    note: Only a running interface holds the subnet.
    source: inferred
  - held: [aws_security_group, aws_subnet]
    holders: [
      aws_imagebuilder_infrastructure_configuration, aws_sagemaker_model, aws_pipes_pipe, aws_codebuild_fleet,
      aws_emrserverless_application, aws_ec2_tag,
    ]
    effect: soft
    note: It holds only while a job or its instance runs.
    source: inferred
  - held: aws_ec2_managed_prefix_list
    holders: aws_ec2_managed_prefix_list_entry
    paths: prefix_list_id
    effect: soft
    note: Entries go with their list.
    source: inferred
  - held: aws_eip
    holders: aws_nat_gateway_eip_association
    paths: allocation_id
    confidence: inferred
    error: InvalidIPAddress.InUse
    source: inferred from API ReleaseAddress
  - held: aws_eip
    holders: aws_transfer_server
    paths: endpoint_details.address_allocation_ids
    confidence: inferred
    error: InvalidIPAddress.InUse
    source: inferred from API ReleaseAddress
  - held: aws_network_interface
    holders: aws_instance
    paths: primary_network_interface.network_interface_id
    confidence: inferred
    note: A primary interface cannot be detached.
    source: inferred from API DeleteNetworkInterface
  - held: aws_vpn_gateway
    holders: [aws_vpn_connection, aws_dx_gateway_association]
    paths: "*gateway_id"
    confidence: inferred
    error: IncorrectState
    source: inferred from API DeleteVpnGateway
  - held: aws_vpc_endpoint
    holders: aws_route
    paths: vpc_endpoint_id
    confidence: inferred
    note: An endpoint of a Gateway Load Balancer must first leave the route tables.
    source: inferred
  - held: aws_vpc_endpoint
    holders: aws_route_table
    paths: route.vpc_endpoint_id
    confidence: inferred
    note: An endpoint of a Gateway Load Balancer must first leave the route tables.
    source: inferred
  - held: aws_vpc_endpoint_service
    by: service_name
    holders: aws_vpc_endpoint
    paths: service_name
    source: API DeleteVpcEndpointServiceConfigurations
  - held: aws_ec2_transit_gateway_route_table
    holders: aws_ec2_transit_gateway_default_route_table_*
    paths: transit_gateway_route_table_id
    confidence: inferred
    error: IncorrectState
    source: inferred from API DeleteTransitGatewayRouteTable
  - held: aws_ec2_transit_gateway_connect
    holders: aws_ec2_transit_gateway_connect_peer
    paths: transit_gateway_attachment_id
    source: API DeleteTransitGatewayConnect
  - held: aws_ec2_client_vpn_endpoint
    holders: aws_ec2_client_vpn_network_association
    paths: client_vpn_endpoint_id
    source: API DeleteClientVpnEndpoint
  - held: aws_ec2_traffic_mirror_filter
    holders: aws_ec2_traffic_mirror_session
    paths: traffic_mirror_filter_id
    source: API DeleteTrafficMirrorFilter
  - held: aws_networkfirewall_firewall
    by: firewall_status.sync_states.attachment.endpoint_id
    holders: aws_route
    paths: vpc_endpoint_id
    source: API DeleteFirewall
  - held: aws_networkfirewall_firewall
    by: firewall_status.sync_states.attachment.endpoint_id
    holders: aws_route_table
    paths: route.vpc_endpoint_id
    source: API DeleteFirewall
  - held: [aws_vpclattice_service, aws_vpclattice_service_network]
    holders: aws_vpclattice_service_network_*_association
    error: ConflictException
    source: API DeleteService, DeleteServiceNetwork (VPC Lattice)

  # For every other holder.
  - held: aws_security_group
    confidence: inferred
    error: DependencyViolation
    note: Any network interface holds its groups.
    source: inferred from API DeleteSecurityGroup
  - held: aws_subnet
    confidence: inferred
    error: DependencyViolation
    note: Any network interface holds its subnet.
    source: inferred from API DeleteSubnet
  - {held: aws_vpc, confidence: inferred, error: DependencyViolation, source: inferred from API DeleteVpc}
  - {held: aws_ec2_managed_prefix_list, error: delete-failed, source: API DeleteManagedPrefixList}
  - {held: aws_eip, effect: soft, note: "The address is released, and can go to anyone.", source: inferred}
  - held: [
      aws_network_interface, aws_nat_gateway, aws_internet_gateway, aws_egress_only_internet_gateway,
      aws_vpc_peering_connection, aws_route_table, aws_network_acl, aws_flow_log,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: [aws_vpn_gateway, aws_vpn_connection], effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - {held: aws_vpc_endpoint, effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - {held: aws_vpc_endpoint_service, effect: soft, note: What belongs to it goes with it., source: inferred}
  - held: aws_ec2_transit_gateway
    confidence: inferred
    error: IncorrectState
    note: Its attachments and route tables must go first.
    source: inferred
  - {held: aws_ec2_transit_gateway_route_table, effect: soft, note: What belongs to it goes with it., source: inferred}
  - held: [aws_ec2_transit_gateway_vpc_attachment, aws_ec2_transit_gateway_peering_attachment]
    effect: soft
    note: Its routes stay, as black holes.
    source: inferred
  - {held: aws_ec2_client_vpn_endpoint, effect: soft, note: What belongs to it goes with it., source: inferred}
  - {held: aws_ec2_traffic_mirror_target, source: API DeleteTrafficMirrorTarget}
  - {held: aws_vpc_ipam_pool, source: API DeleteIpamPool}
  - {held: [aws_vpc_ipam, aws_vpc_ipam_scope], confidence: inferred, source: inferred}
  - {held: aws_dx_gateway, source: API DeleteDirectConnectGateway}
  - {held: aws_dx_lag, source: API DeleteLag}
  - {held: aws_dx_connection, confidence: inferred, source: inferred}
  - held: [
      aws_networkfirewall_firewall_policy, aws_networkfirewall_tls_inspection_configuration,
      aws_networkfirewall_rule_group,
    ]
    confidence: inferred
    error: InvalidOperationException
    source: inferred from aws#20284
  - held: [
      aws_networkmanager_global_network, aws_networkmanager_site, aws_networkmanager_device, aws_networkmanager_link,
    ]
    source: API DeleteGlobalNetwork, DeleteSite, DeleteDevice, DeleteLink
  - {held: aws_vpclattice_target_group, error: ConflictException, source: API DeleteTargetGroup (VPC Lattice)}
  - held: [aws_vpclattice_service, aws_vpclattice_service_network]
    effect: soft
    note: What belongs to it goes with it.
    source: API DeleteService, DeleteServiceNetwork (VPC Lattice)
  - held: [
      aws_vpclattice_resource_gateway, aws_vpclattice_resource_configuration, aws_verifiedaccess_group,
      aws_verifiedaccess_instance, aws_verifiedaccess_trust_provider,
    ]
    confidence: inferred
    source: inferred
  - held: [
      aws_route, aws_security_group_rule, aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule,
      aws_network_acl_rule, aws_route_table_association, aws_main_route_table_association,
      aws_network_acl_association, aws_vpc_dhcp_options_association, aws_vpc_endpoint_policy,
      aws_vpc_endpoint_*_association, aws_vpc_peering_connection_options, aws_vpc_peering_connection_accepter,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature

indirect:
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
  - id: indirect/aws_internet_gateway/aws_eip/instance
    held: aws_internet_gateway
    holders: aws_eip
    equal:
      - holder: instance > aws_instance.id > subnet_id > aws_subnet.id > vpc_id
        held: vpc_id
    survivors: true
    error: DependencyViolation
    note: A gateway cannot be detached while its VPC has a public address.
    source: tf#497, tf#1303, API DetachInternetGateway
  - id: indirect/aws_internet_gateway/aws_eip/interface
    held: aws_internet_gateway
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
  - id: indirect/aws_security_group/aws_autoscaling_group/template
    held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: launch_template.id > aws_launch_template.id > vpc_security_group_ids
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - id: indirect/aws_security_group/aws_autoscaling_group/template_interfaces
    held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: launch_template.id > aws_launch_template.id > network_interfaces.security_groups
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - id: indirect/aws_security_group/aws_autoscaling_group/mixed
    held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: mixed_instances_policy.launch_template.launch_template_specification.launch_template_id > aws_launch_template.id > vpc_security_group_ids
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - id: indirect/aws_security_group/aws_autoscaling_group/mixed_interfaces
    held: aws_security_group
    holders: aws_autoscaling_group
    equal:
      - holder: mixed_instances_policy.launch_template.launch_template_specification.launch_template_id > aws_launch_template.id > network_interfaces.security_groups
        held: id
    survivors: true
    error: DependencyViolation
    note: Its instances hold the group until they are replaced; a new template does not free it.
    source: aws#34493, aws#2445
  - id: indirect/aws_security_group/aws_autoscaling_group/configuration
    held: aws_security_group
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

unique:
  - types: aws_security_group
    key: name
    within: vpc_id
    fold: true
    prefix: name_prefix
    prefix_max: 229
    error: InvalidGroup.Duplicate
    source: aws#9155, API CreateSecurityGroup
  - types: aws_route
    key: [route_table_id, destination_cidr_block|destination_ipv6_cidr_block|destination_prefix_list_id]
    error: RouteAlreadyExists
    source: aws#30244, terraform-aws-modules/terraform-aws-vpc#44
  - {types: aws_route_table_association, key: subnet_id|gateway_id, error: Resource.AlreadyAssociated, source: "aws#38960, aws#73"}
  - types: aws_network_acl_rule
    key: [network_acl_id, rule_number]
    within: egress
    error: NetworkAclEntryAlreadyExists
    source: unconfirmed
  - {types: aws_subnet, key: vpc_id, overlap: cidr_block, error: InvalidSubnet.Conflict, source: API CreateSubnet}
  - {types: aws_vpc_ipv4_cidr_block_association, key: vpc_id, overlap: cidr_block, source: inferred}
  - {types: aws_ec2_subnet_cidr_reservation, key: subnet_id, overlap: cidr_block, source: inferred}
  - {types: aws_vpc_ipam_pool_cidr, key: ipam_pool_id, overlap: cidr, source: inferred}
  - {types: aws_internet_gateway, key: vpc_id, error: InvalidParameterValue, source: inferred}
  - {types: aws_internet_gateway_attachment, key: vpc_id, error: Resource.AlreadyAssociated, source: inferred}
  - {types: aws_egress_only_internet_gateway, key: vpc_id, source: inferred}
  - {types: aws_nat_gateway, key: allocation_id, error: Resource.AlreadyAssociated, source: inferred}
  - {types: aws_vpc_endpoint_route_table_association, key: [vpc_endpoint_id, route_table_id], effect: silent, source: inferred}
  - {types: aws_ec2_managed_prefix_list_entry, key: [prefix_list_id, cidr], source: inferred}
  - types: aws_ec2_transit_gateway_route
    key: [transit_gateway_route_table_id, destination_cidr_block]
    error: RouteAlreadyExists
    source: inferred
  - types: aws_ec2_transit_gateway_vpc_attachment
    key: [transit_gateway_id, vpc_id]
    error: DuplicateTransitGatewayAttachment
    source: inferred
  - types: aws_ec2_transit_gateway_route_table_association
    key: transit_gateway_attachment_id
    error: Resource.AlreadyAssociated
    source: inferred
  - types: aws_ec2_transit_gateway_route_table_propagation
    key: [transit_gateway_route_table_id, transit_gateway_attachment_id]
    source: inferred
  - {types: aws_ec2_client_vpn_route, key: [client_vpn_endpoint_id, destination_cidr_block, target_vpc_subnet_id], source: inferred}
  - types: aws_ec2_client_vpn_authorization_rule
    key: [client_vpn_endpoint_id, target_network_cidr]
    within: access_group_id
    source: inferred
  - {types: aws_ec2_client_vpn_network_association, key: [client_vpn_endpoint_id, subnet_id], source: inferred}
  - {types: aws_ec2_tag, key: [resource_id, key], effect: silent, source: API CreateTags}
  - {types: aws_network_interface_sg_attachment, key: [network_interface_id, security_group_id], source: inferred}
  - {types: aws_networkfirewall_rule_group, key: name, within: type, source: inferred}
  - {types: aws_networkfirewall_firewall_policy, key: name, source: inferred}
  - {types: aws_networkfirewall_firewall, key: name, source: inferred}
  - {types: aws_networkfirewall_tls_inspection_configuration, key: name, source: inferred}
  - {types: aws_vpclattice_service, key: name, source: API CreateService}
  - {types: aws_vpclattice_service_network, key: name, source: API CreateServiceNetwork}
  - {types: aws_vpclattice_target_group, key: name, source: API CreateTargetGroup}
  - {types: [aws_vpc, aws_ec2_managed_prefix_list], effect: none, source: inferred}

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
  - holders: [
      aws_db_instance, aws_rds_cluster, aws_dms_replication_instance, aws_comprehend_document_classifier,
      aws_comprehend_entity_recognizer, aws_quicksight_vpc_connection,
    ]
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
  - parents: aws_network_interface
    attribute: security_groups
    children: aws_network_interface_sg_attachment
    link: network_interface_id
    source: docs aws_network_interface_sg_attachment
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
