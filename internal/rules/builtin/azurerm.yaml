# Microsoft Azure. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: azurerm_*
    scope: [resource_group_name, api_management_name, container_app_environment_id, data_factory_id]
    ignore_case: true
    source: azurerm#18844

text: [
  data_json, template_content, parameters_content, output_content, protected_settings,
  secure_environment_variables, sticky_settings, node_taints,
]

kinds:
  - id: azurerm/observers
    types: [
      azurerm_*_role_assignment, azurerm_role_assignment, azurerm_key_vault_access_policy, azurerm_key_vault_secret,
      azurerm_app_configuration_key, azurerm_monitor_*alert*, azurerm_monitor_*_setting, azurerm_monitor_action_group,
      azurerm_monitor_scheduled_query_*, azurerm_application_insights_*, azurerm_portal_dashboard, azurerm_*dns_*_record,
      azurerm_consumption_budget_*, azurerm_*_cost_management_*, azurerm_*_policy_assignment, azurerm_*_policy_exemption,
      azurerm_*_policy_remediation, azurerm_*_firewall_rule, azurerm_*_virtual_network_rule, azurerm_sentinel_*,
      azurerm_security_center_*, azurerm_automation_variable_*, azurerm_network_watcher_flow_log,
      azurerm_network_connection_monitor, azurerm_traffic_manager_azure_endpoint, azurerm_traffic_manager_external_endpoint,
      azurerm_*_event_subscription, azurerm_site_recovery_replicated_vm, azurerm_dev_test_global_vm_shutdown_schedule,
    ]
    what: a grant, a setting or a watcher
    observer: true
    source: inferred

holds:
  # Attributes that only report an attachment.
  - {held: azurerm_*_machine, holders: azurerm_network_interface, paths: virtual_machine_id, effect: none, source: schema of 4.74.0}
  - {held: azurerm_subnet, holders: azurerm_virtual_network, paths: subnet.id, effect: none, source: schema of 4.74.0}
  - {held: azurerm_subnet, holders: azurerm_route_table, paths: subnets, effect: none, source: schema of 4.74.0}
  - {held: azurerm_lb_rule, holders: azurerm_lb_probe, paths: load_balancer_rules, effect: none, source: schema of 4.74.0}
  - held: [azurerm_lb_*_rule, azurerm_lb_rule, azurerm_network_interface]
    holders: azurerm_lb_backend_address_pool
    paths: [load_balancing_rules, inbound_nat_rules, outbound_rules, backend_ip_configurations]
    effect: none
    source: schema of 4.74.0
  - {held: [azurerm_lb_*_rule, azurerm_lb_rule], holders: azurerm_lb, paths: "frontend_ip_configuration.*_rules", effect: none, source: schema of 4.74.0}
  - {held: azurerm_firewall*, holders: azurerm_ip_group, paths: [firewall_ids, firewall_policy_ids], effect: none, source: schema of 4.74.0}
  - held: azurerm_firewall*
    holders: azurerm_firewall_policy
    paths: [firewalls, child_policies, rule_collection_groups]
    effect: none
    source: schema of 4.74.0
  - {held: azurerm_virtual_network, holders: azurerm_network_ddos_protection_plan, paths: virtual_network_ids, effect: none, source: schema of 4.74.0}
  - held: azurerm_application_gateway
    holders: azurerm_web_application_firewall_policy
    paths: [http_listener_ids, path_based_rule_ids]
    effect: none
    source: schema of 4.74.0
  - {held: azurerm_*frontdoor*, holders: azurerm_*frontdoor_firewall_policy, paths: frontend_endpoint_ids, effect: none, source: schema of 4.74.0}

  # Groups, locks, policies and roles.
  - held: azurerm_*
    by: id
    holders: azurerm_management_lock
    paths: scope
    error: ScopeLocked
    source: azurerm#2959, tf#23610
  - held: azurerm_resource_group
    by: name
    holders: azurerm_*
    paths: resource_group_name
    note: By default the provider refuses to delete a group that contains anything.
    source: the provider's default features
  - held: azurerm_management_group
    holders: azurerm_management_group
    paths: parent_management_group_id
    confidence: inferred
    source: inferred
  - held: azurerm_policy_definition
    holders: [azurerm_policy_set_definition, azurerm_management_group_policy_set_definition]
    paths: policy_definition_reference.policy_definition_id
    error: InvalidDeletePolicyDefinitionRequest
    source: azurerm#15615, tf#24351
  - held: [azurerm_policy_definition, azurerm_*policy_set_definition]
    holders: azurerm_*_policy_assignment
    paths: policy_definition_id
    error: InvalidDeletePolicySetDefinitionRequest
    source: Azure/Azure-Landing-Zones#3734, azuredemoenvironment/ade#37
  - held: azurerm_role_definition
    by: [role_definition_resource_id, role_definition_id, name]
    holders: azurerm_role_assignment
    paths: [role_definition_id, role_definition_name]
    error: RoleDefinitionHasAssignments
    source: Azure's troubleshooting page for roles
  - held: azurerm_*role_definition
    by: [id, role_definition_resource_id]
    holders: azurerm_*_role_assignment
    paths: role_definition_id
    confidence: inferred
    source: inferred

  # Subnets. An access rule or an association holds none; whatever has an address or a delegation there does.
  - held: azurerm_subnet
    holders: azurerm_*
    paths: [
      network_acls, network_rule, network_rules, network_rulesets, network_rule_set, virtual_network_rule,
      virtual_network_subnet_ids, "site_config.*ip_restriction",
    ]
    effect: soft
    note: The access rule matches nothing from then on.
    source: inferred
  - held: azurerm_subnet
    holders: [azurerm_subnet_*_association, azurerm_*_virtual_network_rule]
    paths: subnet_id
    effect: soft
    source: inferred
  - held: azurerm_subnet
    holders: azurerm_*
    paths: ["**.*subnet_id", subnet_ids, subnet_resource_id]
    error: InUseSubnetCannotBeDeleted
    source: azurerm#400, azurerm#688, azurerm#1482, azurerm#21901
  - held: azurerm_subnet
    by: name
    holders: azurerm_databricks_workspace
    paths: "custom_parameters.*_subnet_name"
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_subnet_network_security_group_association
    holders: azurerm_databricks_workspace
    paths: "custom_parameters.*_association_id"
    confidence: inferred
    source: inferred
  - held: azurerm_subnet_service_endpoint_storage_policy
    holders: azurerm_subnet
    paths: service_endpoint_policy_ids
    confidence: inferred
    source: inferred
  - held: azurerm_virtual_network
    holders: [azurerm_private_dns_resolver, azurerm_private_dns_resolver_virtual_network_link]
    paths: virtual_network_id
    confidence: inferred
    source: inferred
  - held: azurerm_virtual_network
    by: name
    holders: [azurerm_subnet, azurerm_virtual_network_peering]
    paths: virtual_network_name
    effect: detached
    note: It is deleted with the network.
    source: inferred
  - held: azurerm_network_ddos_protection_plan
    holders: azurerm_*
    paths: [ddos_protection_plan.id, ddos_protection_plan_id]
    error: InUseDdosProtectionPlanCannotBeDeleted
    source: Azure/terraform-azurerm-caf-enterprise-scale#582

  # Addresses, interfaces, security groups and routes.
  - held: azurerm_public_ip
    holders: azurerm_dns_*_record
    paths: target_resource_id
    effect: soft
    note: The record points at nothing.
    source: unconfirmed
  - held: azurerm_public_ip
    holders: azurerm_*
    paths: ["**.public_ip_address_id*", "**.*_public_ip_id", "network_profile.**.outbound_ip_address_ids"]
    error: PublicIPAddressCannotBeDeleted
    source: azurerm#27539, azurerm#29324, azurerm#3419, azurerm#6052, tf#23169
  - held: azurerm_public_ip_prefix
    holders: azurerm_*
    paths: ["**.*public_ip_prefix_id*", "network_profile.**.outbound_ip_prefix_ids"]
    error: InUsePublicIpPrefixCannotBeDeleted
    source: Azure/kube-egress-gateway#1223
  - held: azurerm_private_link_service
    by: [id, alias]
    holders: azurerm_private_endpoint
    paths: private_service_connection
    source: kubernetes-sigs/cloud-provider-azure#2125
  - held: azurerm_network_interface
    holders: [azurerm_linux_virtual_machine, azurerm_windows_virtual_machine, azurerm_virtual_machine]
    paths: network_interface_ids
    error: NicInUse
    note: The machine must be stopped for the change.
    source: azurerm#8105, azurerm#18915, azurerm#1670
  - held: azurerm_network_security_group
    holders: azurerm_*_security_group_association
    paths: network_security_group_id
    error: InUseNetworkSecurityGroupCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_network_security_group
    holders: azurerm_*
    paths: [subnet.security_group, "network_*.network_security_group_id"]
    error: InUseNetworkSecurityGroupCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_network_security_group
    by: name
    holders: azurerm_network_security_rule
    paths: network_security_group_name
    effect: detached
    note: The rule is deleted with its group.
    source: inferred
  - held: azurerm_application_security_group
    holders: azurerm_*
    paths: "**.*application_security_group_id*"
    source: azurerm#8989
  - held: azurerm_route_table
    holders: azurerm_*
    paths: [route_table_id, subnet.route_table_id]
    error: InUseRouteTableCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_route_table
    by: name
    holders: azurerm_route
    paths: route_table_name
    effect: detached
    note: The route is deleted with its table.
    source: inferred

  # Load balancers and gateways.
  - held: azurerm_lb_probe
    holders: azurerm_lb_rule
    paths: probe_id
    error: InvalidResourceReference
    source: PaloAltoNetworks/terraform-azurerm-swfw-modules#75
  - held: [azurerm_lb_backend_address_pool, azurerm_lb_probe, azurerm_lb_nat_pool]
    holders: azurerm_*virtual_machine_scale_set
    paths: [health_probe_id, "**.load_balancer_*_ids"]
    note: Each instance must be upgraded to the new model before it lets go.
    source: azurerm#25158, Azure/vm-scale-sets#53
  - held: azurerm_lb_backend_address_pool
    holders: azurerm_lb_*rule
    paths: backend_address_pool_id*
    confidence: inferred
    error: InvalidResourceReference
    source: inferred
  - held: [azurerm_lb, azurerm_application_gateway]
    holders: azurerm_*virtual_machine_scale_set
    paths: "**.*_backend_address_pool_ids"
    confidence: inferred
    source: inferred from Azure/vm-scale-sets#53
  - held: azurerm_lb
    by: [id, frontend_ip_configuration.id]
    holders: azurerm_private_link_service
    paths: load_balancer_frontend_ip_configuration_ids
    confidence: inferred
    source: inferred
  - held: azurerm_web_application_firewall_policy
    holders: azurerm_*
    paths: "**.*firewall_policy_id"
    source: azurerm#14572
  - held: azurerm_virtual_network_gateway_nat_rule
    holders: azurerm_virtual_network_gateway_connection
    paths: [egress_nat_rule_ids, ingress_nat_rule_ids]
    error: GatewayNatRuleIsStillInUse
    source: azurerm#25231
  - held: [azurerm_virtual_network_gateway, azurerm_local_network_gateway, azurerm_express_route_circuit]
    holders: azurerm_virtual_network_gateway_connection
    paths: ["*_gateway_id", express_route_circuit_id]
    confidence: inferred
    source: inferred
  - held: azurerm_virtual_hub_connection
    holders: azurerm_virtual_hub_route_table*
    paths: "**.next_hop"
    confidence: inferred
    source: inferred from azurerm#25030

  # Firewalls.
  - held: azurerm_firewall_policy
    holders: azurerm_firewall
    paths: firewall_policy_id
    source: azurerm#12212, azurerm#29114
  - {held: azurerm_firewall_policy, holders: azurerm_firewall_policy, paths: base_policy_id, source: azurerm#21641}
  - held: azurerm_ip_group
    holders: azurerm_firewall_*
    paths: "**.*_ip_groups"
    error: IpGroupsHasFirewallPolicyReferences
    source: azurerm#21428, Azure/azure-rest-api-specs#25739
  - held: azurerm_firewall
    holders: azurerm_virtual_hub_*
    paths: "**.next_hop"
    confidence: inferred
    source: inferred

  # Front Door and DNS.
  - held: [azurerm_cdn_frontdoor_rule_set, azurerm_cdn_frontdoor_custom_domain, azurerm_cdn_frontdoor_origin_group]
    holders: azurerm_cdn_frontdoor_route
    paths: [cdn_frontdoor_rule_set_ids, cdn_frontdoor_custom_domain_ids, cdn_frontdoor_origin_group_id]
    source: azurerm#20744, azurerm#18844, azurerm#27652
  - held: azurerm_cdn_frontdoor_origin_group
    holders: azurerm_cdn_frontdoor_rule
    paths: actions.route_configuration_override_action.cdn_frontdoor_origin_group_id
    source: azurerm#27652
  - held: azurerm_cdn_frontdoor_origin
    holders: azurerm_cdn_frontdoor_route
    paths: cdn_frontdoor_origin_ids
    confidence: inferred
    note: Only the last origin of a group that a route uses is refused.
    source: inferred from azurerm#27652
  - held: [azurerm_cdn_frontdoor_custom_domain, azurerm_cdn_frontdoor_endpoint, azurerm_cdn_frontdoor_firewall_policy]
    holders: azurerm_cdn_frontdoor_security_policy
    paths: security_policies.firewall
    source: azurerm#31362
  - held: azurerm_cdn_frontdoor_route
    holders: azurerm_cdn_frontdoor_custom_domain_association
    paths: cdn_frontdoor_route_ids
    effect: soft
    source: azurerm#18844
  - held: azurerm_cdn_frontdoor_secret
    holders: azurerm_cdn_frontdoor_custom_domain
    paths: tls.cdn_frontdoor_secret_id
    confidence: inferred
    source: inferred from azurerm#23975
  - held: azurerm_cdn_endpoint
    by: [id, fqdn]
    holders: azurerm_dns_cname_record
    paths: [record, target_resource_id]
    confidence: inferred
    note: Azure keeps an endpoint with a custom domain while a CNAME points at it.
    source: inferred from azurerm#11231
  - held: azurerm_frontdoor
    by: [id, cname]
    holders: azurerm_dns_cname_record
    paths: [record, target_resource_id]
    note: Azure keeps a Front Door while a CNAME points at it.
    source: azurerm#11231, Azure/Mission-Critical-Online#229
  - held: azurerm_private_dns_zone
    by: name
    holders: azurerm_private_dns_zone_virtual_network_link
    paths: private_dns_zone_name
    error: CannotDeleteResource
    source: azurerm#12837, Azure/ResourceModules#823
  - held: [azurerm_dns_zone, azurerm_private_dns_zone]
    by: name
    holders: azurerm_*dns_*_record
    paths: zone_name
    effect: detached
    note: The record is deleted with its zone.
    source: inferred

  # Machines and disks.
  - held: azurerm_managed_disk
    holders: azurerm_*virtual_machine*
    paths: ["**.managed_disk_id", os_managed_disk_id]
    error: OperationNotAllowed
    source: ansible/ansible#54644, azurerm#1069
  - held: azurerm_disk_encryption_set
    holders: azurerm_*
    paths: "**.*disk_encryption_set_id"
    source: azurerm#13346, azurerm#22130
  - held: [azurerm_backup_policy_*, azurerm_data_protection_backup_policy_*]
    holders: [azurerm_backup_protected_*, azurerm_data_protection_backup_instance_*]
    paths: backup_policy_id
    note: A policy cannot be deleted while it protects anything.
    source: azurerm#20774, azurerm#18383, MicrosoftDocs/azure-docs#123284
  - {held: azurerm_virtual_desktop_host_pool, holders: azurerm_virtual_desktop_application_group, paths: host_pool_id, source: tf#31075}
  - held: azurerm_storage_account
    by: name
    holders: azurerm_storage_*
    paths: storage_account_name
    effect: detached
    note: It is deleted with the account.
    source: azurerm#11649
  - held: azurerm_storage_account
    holders: azurerm_backup_protected_file_share
    paths: source_storage_account_id
    confidence: inferred
    note: Azure Backup locks the account.
    source: inferred

  # App Service and Container Apps.
  - held: [azurerm_service_plan, azurerm_app_service_plan]
    holders: [azurerm_*_app*, azurerm_app_service*]
    paths: "*service_plan_id"
    error: 409 Conflict
    source: azurerm#23182, azurerm#18315, azurerm#12232, azurerm#18325
  - held: [azurerm_app_service_certificate, azurerm_app_service_managed_certificate]
    by: [id, thumbprint]
    holders: azurerm_app_service_*_binding
    paths: [thumbprint, certificate_id]
    error: 409 Conflict
    source: azurerm#15595
  - held: azurerm_container_app_environment_*certificate
    holders: azurerm_container_app*
    paths: "**.*certificate_id"
    error: CertificateInUse
    source: rajbos/ai-engineering-fluency#739
  - held: azurerm_container_app_environment_storage
    by: name
    holders: [azurerm_container_app, azurerm_container_app_job]
    paths: template.volume.storage_name
    source: microsoft/azure-container-apps#774

  # API Management. A policy names what it uses in its XML.
  - held: azurerm_api_management_named_value
    by: [name, display_name]
    holders: azurerm_api_management_backend
    paths: credentials
    error: ValidationError
    source: azurerm#17080
  - held: azurerm_api_management_*named_value
    by: display_name
    holders: azurerm_api_management_*policy*
    paths: [xml_content, value]
    confidence: inferred
    error: ValidationError
    source: inferred from Azure/apiops#326
  - held: [azurerm_api_management_*policy_fragment, azurerm_api_management_backend, azurerm_api_management_logger]
    by: name
    holders: azurerm_api_management_*policy*
    paths: [xml_content, value]
    confidence: inferred
    error: ValidationError
    source: inferred from Azure/apiops-cli#261
  - held: azurerm_api_management_certificate
    by: [id, name, thumbprint]
    holders: azurerm_api_management_*
    paths: [xml_content, credentials.certificate, "**.*certificate_id"]
    confidence: inferred
    error: ValidationError
    source: inferred
  - held: azurerm_api_management_api
    by: name
    holders: azurerm_api_management_*
    paths: api_name
    effect: detached
    note: It is deleted with the API.
    source: inferred

  # Data Factory and IoT Hub, whose parts name each other.
  - held: azurerm_data_factory_linked_*
    by: name
    holders: azurerm_data_factory_*
    paths: ["**.*linked_service_name", "**.*linked_service.name"]
    error: BadRequest
    source: liprec/vsts-publish-adf#57, Azure-Player/azure.datafactory.devops#38
  - held: [azurerm_data_factory_*dataset*, azurerm_data_factory_*data_flow]
    by: name
    holders: azurerm_data_factory_*data_flow
    paths: ["*.dataset.name", "*.flowlet.name"]
    error: BadRequest
    source: azurerm#16987, Azure-Player/azure.datafactory.devops#49
  - held: azurerm_data_factory_pipeline
    by: name
    holders: azurerm_data_factory_trigger_*
    paths: [pipeline_name, pipeline.name]
    error: BadRequest
    source: liprec/vsts-publish-adf#54, MicrosoftDocs/azure-docs-sdk-dotnet#561
  - held: azurerm_data_factory_integration_runtime_*
    by: name
    holders: azurerm_data_factory_*
    paths: ["**.*integration_runtime_name", integration_runtime.name]
    confidence: inferred
    error: BadRequest
    source: inferred
  - held: [azurerm_data_factory_*dataset*, azurerm_data_factory_*data_flow, azurerm_data_factory_linked_*, azurerm_data_factory_pipeline]
    by: name
    holders: azurerm_data_factory_pipeline
    paths: activities_json
    confidence: inferred
    error: BadRequest
    source: inferred from azurerm#22514
  - held: azurerm_iothub_endpoint_*
    by: name
    holders: [azurerm_iothub_route, azurerm_iothub_fallback_route, azurerm_iothub_enrichment]
    paths: endpoint_names
    confidence: inferred
    source: inferred from Azure/azure-iot-cli-extension#650

  # Databases and monitoring.
  - held: azurerm_mssql_elasticpool
    holders: azurerm_mssql_database
    paths: elastic_pool_id
    confidence: inferred
    source: inferred
  - held: azurerm_monitor_data_collection_*
    holders: azurerm_monitor_data_collection_rule*
    paths: "data_collection_*_id"
    confidence: inferred
    source: inferred from azurerm#24785
  - held: azurerm_*
    holders: azurerm_monitor_private_link_scoped_service
    paths: linked_resource_id
    confidence: inferred
    source: inferred

  # These refuse, whatever refers to them.
  - held: [
      azurerm_nat_gateway, azurerm_network_profile, azurerm_route_filter, azurerm_route_map, azurerm_custom_ip_prefix,
      azurerm_virtual_wan, azurerm_virtual_hub, azurerm_virtual_hub_route_table, azurerm_vpn_gateway, azurerm_vpn_gateway_nat_rule,
      azurerm_vpn_site, azurerm_vpn_server_configuration*, azurerm_express_route_gateway, azurerm_express_route_port,
      azurerm_express_route_circuit_peering, azurerm_express_route_circuit_authorization, azurerm_private_link_service,
      azurerm_private_dns_resolver, azurerm_private_dns_resolver_outbound_endpoint, azurerm_private_dns_resolver_dns_forwarding_ruleset,
      azurerm_network_manager_network_group, azurerm_network_manager_*_configuration, azurerm_network_manager_ipam_pool,
      azurerm_network_security_perimeter_profile, azurerm_frontdoor_firewall_policy, azurerm_frontdoor_rules_engine,
      azurerm_palo_alto_local_rulestack_*_list, azurerm_palo_alto_local_rulestack_certificate,
    ]
    confidence: inferred
    source: inferred
  - held: [
      azurerm_availability_set, azurerm_proximity_placement_group, azurerm_dedicated_host*, azurerm_capacity_reservation*,
      azurerm_orchestrated_virtual_machine_scale_set, azurerm_disk_access, azurerm_shared_image_gallery,
      azurerm_app_service_environment_v3, azurerm_container_app_environment, azurerm_container_registry_scope_map,
      azurerm_container_registry_credential_set, azurerm_netapp_account, azurerm_netapp_pool,
      azurerm_netapp_*_policy, azurerm_netapp_backup_vault, azurerm_recovery_services_vault, azurerm_data_protection_backup_vault,
      azurerm_site_recovery_*_policy, azurerm_storage_sync, azurerm_storage_sync_group, azurerm_eventhub_cluster,
      azurerm_cognitive_account_rai_policy, azurerm_api_management_api_version_set, azurerm_api_management_authorization_server,
      azurerm_api_management_openid_connect_provider, azurerm_data_factory_credential_*, azurerm_synapse_linked_service,
      azurerm_synapse_integration_runtime_*, azurerm_spring_cloud_certificate, azurerm_spring_cloud_storage,
      azurerm_spring_cloud_*_deployment, azurerm_*_custom_certificate, azurerm_nginx_certificate, azurerm_batch_certificate,
      azurerm_dev_center_dev_box_definition, azurerm_dev_center_*network*, azurerm_email_communication_service_domain,
    ]
    confidence: inferred
    source: inferred

  # The delete succeeds. Azure seldom checks a reference from one service to another.
  - held: azurerm_*
    by: id
    holders: azurerm_role_assignment
    paths: scope
    effect: soft
    note: The assignment goes with its scope.
    source: unconfirmed
  - held: [
      azurerm_user_assigned_identity, azurerm_federated_identity_credential, azurerm_role_assignment, azurerm_key_vault*,
      azurerm_ssh_public_key, azurerm_*_authorization_rule, azurerm_*_shared_access_policy, azurerm_app_configuration*,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [
      azurerm_monitor_action_group, azurerm_monitor_*alert*, azurerm_monitor_workspace, azurerm_log_analytics_workspace*,
      azurerm_log_analytics_solution, azurerm_application_insights*, azurerm_dashboard_grafana, azurerm_automation_*,
    ]
    effect: soft
    note: Alerts, logs or jobs that rely on it stop.
    source: inferred
  - held: [azurerm_image, azurerm_shared_image_version, azurerm_snapshot, azurerm_gallery_application_version]
    effect: soft
    note: What was made from it stays, and nothing more can be made.
    source: inferred
  - held: [
      azurerm_storage_account, azurerm_storage_blob, azurerm_storage_container, azurerm_storage_queue, azurerm_storage_share,
      azurerm_storage_table, azurerm_storage_data_lake_*, azurerm_servicebus_*, azurerm_eventhub, azurerm_eventhub_namespace,
      azurerm_eventhub_consumer_group, azurerm_eventgrid_*, azurerm_relay_*, azurerm_notification_hub*, azurerm_signalr_service,
      azurerm_web_pubsub, azurerm_iothub, azurerm_mssql_server, azurerm_mssql_database, azurerm_mysql_*, azurerm_postgresql_*,
      azurerm_cosmosdb_account, azurerm_cosmosdb_*_database, azurerm_cosmosdb_sql_container, azurerm_cosmosdb_mongo_collection,
      azurerm_redis_cache, azurerm_search_service, azurerm_cognitive_account, azurerm_cognitive_deployment, azurerm_kusto_*,
      azurerm_data_factory, azurerm_databricks_workspace, azurerm_synapse_workspace, azurerm_container_registry,
      azurerm_linux_*, azurerm_windows_*, azurerm_virtual_machine, azurerm_function_app*, azurerm_app_service, azurerm_static_web_app,
      azurerm_logic_app_workflow, azurerm_logic_app_standard, azurerm_container_app, azurerm_container_app_job, azurerm_container_group,
      azurerm_kubernetes_cluster*, azurerm_api_management, azurerm_api_management_api, azurerm_api_management_subscription,
      azurerm_dns_*, azurerm_private_dns_*_record, azurerm_private_endpoint, azurerm_traffic_manager_*, azurerm_cdn_endpoint,
    ]
    effect: soft
    note: What points at it stays, and reaches nothing.
    source: inferred
  # These are held only on the paths above. Elsewhere a value is a copy of a name or an address.
  - held: [
      azurerm_resource_group, azurerm_virtual_network, azurerm_subnet, azurerm_public_ip, azurerm_public_ip_prefix,
      azurerm_network_interface, azurerm_private_dns_zone, azurerm_firewall, azurerm_lb, azurerm_application_gateway,
      azurerm_cdn_frontdoor_endpoint, azurerm_cdn_frontdoor_profile,
    ]
    effect: soft
    source: inferred

indirect:
  - held: azurerm_lb_rule
    holders: azurerm_*virtual_machine_scale_set
    equal:
      - {holder: health_probe_id, held: probe_id}
    staged: true
    error: CannotRemoveRuleUsedByProbeUsedByVMSS
    note: The scale set uses this rule's probe.
    source: azurerm#4398, azurerm#4769, azurerm#9076
  - held: azurerm_*
    holders: azurerm_management_lock
    equal:
      - {holder: scope > azurerm_resource_group.id > name, held: resource_group_name}
    survivors: true
    staged: true
    error: ScopeLocked
    note: A lock on a resource group covers everything in it.
    source: tf#23610, azurerm#5025
  - held: azurerm_role_assignment
    holders: azurerm_management_lock
    equal:
      - {holder: scope, held: scope}
    survivors: true
    staged: true
    error: ScopeLocked
    note: A lock covers the assignments on its scope.
    source: azurerm#11770, Azure/terraform-azurerm-avm-res-storage-storageaccount#252
  - held: azurerm_key_vault_access_policy
    holders: [azurerm_key_vault_secret, azurerm_key_vault_key, azurerm_key_vault_certificate]
    equal:
      - {holder: key_vault_id, held: key_vault_id}
    held_when: {"*_permissions": Delete}
    staged: true
    error: 403 Forbidden
    note: If the engine runs under this policy, it can delete nothing in the vault afterwards.
    source: azurerm#15304, azurerm#6032, azurerm#6385, azurerm#25478
  - held: azurerm_cdn_frontdoor_origin
    holders: azurerm_cdn_frontdoor_route
    equal:
      - {holder: cdn_frontdoor_origin_group_id, held: cdn_frontdoor_origin_group_id}
    note: The last origin of a group cannot go while a route uses the group.
    source: azurerm#27652
  - held: azurerm_virtual_network
    holders: azurerm_network_interface
    equal:
      - {holder: ip_configuration.subnet_id, held: subnet.id}
    survivors: true
    error: InUseSubnetCannotBeDeleted
    note: A network goes only if its subnets are empty.
    source: inferred from azurerm#400

logins:
  - types: azurerm_role_assignment
    targets: azurerm_kubernetes_cluster
    link: scope
    by: id
    note: With Entra ID, this assignment may be what lets the provider into the cluster.
    source: inferred

unique:
  # Two identities: the name, and something else that only one object may have.
  - types: azurerm_network_security_rule
    key: [network_security_group_name, direction, priority|name]
    within: resource_group_name
    fold: true
    error: SecurityRuleConflict
    source: azurerm#293, azurerm#19202, azurerm#27046
  - {types: azurerm_route, key: [route_table_name, name|address_prefix], within: resource_group_name, fold: true, source: inferred}
  - {types: azurerm_virtual_network_peering, key: [virtual_network_name, name|remote_virtual_network_id], within: resource_group_name, fold: true, source: inferred}
  - {types: azurerm_virtual_hub_connection, key: [virtual_hub_id, name|remote_virtual_network_id], fold: true, source: inferred}
  - {types: azurerm_private_dns_zone_virtual_network_link, key: [private_dns_zone_name, name|virtual_network_id], within: resource_group_name, fold: true, source: inferred}
  - {types: azurerm_private_dns_resolver_virtual_network_link, key: [dns_forwarding_ruleset_id, name|virtual_network_id], fold: true, source: inferred}
  - {types: azurerm_private_dns_resolver_forwarding_rule, key: [dns_forwarding_ruleset_id, name|domain_name], fold: true, source: inferred}
  - {types: azurerm_firewall_policy_rule_collection_group, key: [firewall_policy_id, name|priority], fold: true, source: inferred}
  - {types: azurerm_firewall_*_rule_collection, key: [azure_firewall_name, name|priority], within: resource_group_name, fold: true, source: inferred}
  - {types: azurerm_lb_rule, key: [loadbalancer_id, name|frontend_port], within: [frontend_ip_configuration_name, protocol], fold: true, source: inferred}
  - {types: azurerm_network_interface, key: name|ip_configuration.public_ip_address_id, within: resource_group_name, fold: true, source: inferred}
  - {types: azurerm_cdn_frontdoor_custom_domain, key: [cdn_frontdoor_profile_id, name|host_name], fold: true, source: inferred}
  - {types: azurerm_monitor_autoscale_setting, key: name|target_resource_id, within: resource_group_name, fold: true, source: inferred}
  - {types: azurerm_federated_identity_credential, key: name|subject, within: issuer, within_id: true, fold: true, source: inferred}
  - {types: azurerm_subnet, key: [name, virtual_network_name], within: resource_group_name, fold: true, source: by nature}
  - types: azurerm_subnet
    key: virtual_network_name
    within: resource_group_name
    overlap: address_prefixes
    fold: true
    error: NetcfgInvalidSubnet
    source: azurerm#11525

  # Grants, associations and settings, which have no name of their own.
  - types: azurerm_role_assignment
    key: [scope, principal_id, role_definition_name|role_definition_id]
    fold: true
    error: RoleAssignmentExists
    source: azurerm#17421, azurerm#19118
  - {types: azurerm_cosmosdb_sql_role_assignment, key: [scope, principal_id, role_definition_id], fold: true, source: inferred}
  - {types: azurerm_pim_*_role_assignment, key: [scope, principal_id, role_definition_id], fold: true, source: inferred}
  - {types: azurerm_synapse_role_assignment, key: [principal_id, role_name], within: [synapse_workspace_id, synapse_spark_pool_id], fold: true, source: inferred}
  - {types: azurerm_key_vault_access_policy, key: [key_vault_id, object_id], within: application_id, fold: true, source: inferred}
  - {types: azurerm_subnet_*_association, key: subnet_id, fold: true, note: A subnet has one of each kind., source: inferred}
  - {types: azurerm_network_interface_security_group_association, key: network_interface_id, fold: true, source: inferred}
  - types: azurerm_network_interface_*_association
    key: [network_interface_id, backend_address_pool_id|application_security_group_id|nat_rule_id]
    within: ip_configuration_name
    fold: true
    source: inferred
  - {types: azurerm_nat_gateway_*_association, key: public_ip_address_id|public_ip_prefix_id, fold: true, source: inferred}
  - {types: azurerm_virtual_desktop_workspace_application_group_association, key: application_group_id, fold: true, source: inferred}
  - {types: azurerm_management_group_subscription_association, key: [management_group_id, subscription_id], fold: true, source: inferred}
  - {types: azurerm_virtual_machine_data_disk_attachment, key: [virtual_machine_id, lun|managed_disk_id], fold: true, source: inferred}
  - {types: azurerm_backup_protected_vm, key: source_vm_id, fold: true, source: inferred}
  - {types: azurerm_ip_group_cidr, key: [ip_group_id, cidr], fold: true, source: inferred}
  - {types: azurerm_app_service_custom_hostname_binding, key: [app_service_name, hostname], fold: true, source: inferred}
  - {types: azurerm_app_service_certificate_binding, key: hostname_binding_id, fold: true, source: inferred}
  - {types: azurerm_app_service_virtual_network_swift_connection, key: app_service_id, fold: true, source: inferred}
  - {types: azurerm_static_web_app_custom_domain, key: domain_name, fold: true, source: inferred}
  - {types: azurerm_app_configuration_key, key: [configuration_store_id, key], within: label, source: inferred}
  - {types: azurerm_storage_management_policy, key: storage_account_id, fold: true, source: inferred}
  - {types: azurerm_storage_account_network_rules, key: storage_account_id, fold: true, source: inferred}
  - {types: azurerm_api_management_api_operation, key: [api_management_name, api_name, operation_id], fold: true, source: inferred}
  - {types: azurerm_api_management_product, key: [api_management_name, product_id], fold: true, source: inferred}
  - {types: azurerm_api_management_product_api, key: [api_management_name, product_id, api_name], fold: true, source: inferred}
  - {types: azurerm_api_management_product_group, key: [api_management_name, product_id, group_name], fold: true, source: inferred}
  - {types: azurerm_api_management_*_policy, key: [api_management_name, api_name|product_id], within: operation_id, fold: true, source: azurerm#24135}

  # The create overwrites, and the old delete then resets the value.
  - types: [azurerm_*_flexible_server_configuration, azurerm_*postgresql_*configuration, azurerm_log_analytics_workspace_table*]
    key: name
    within_id: true
    fold: true
    effect: silent
    source: inferred

  # The id does not show the whole scope.
  - {types: azurerm_monitor_diagnostic_setting, key: [name, target_resource_id], fold: true, source: inferred}
  - {types: azurerm_api_management_api, key: [name, api_management_name], within: revision, fold: true, source: inferred}
  - {types: azurerm_api_management_api_*tag, key: [name, api_id|api_operation_id], fold: true, source: inferred}
  - {types: azurerm_app_configuration_feature, key: [name, configuration_store_id], within: label, source: inferred}
  - {types: azurerm_storage_blob, key: [name, storage_container_name, storage_account_name], source: inferred}
  - {types: azurerm_storage_share_*, key: name, within: [storage_share_id, storage_share_url, path], fold: true, source: inferred}
  - {types: azurerm_storage_*, key: name, within: [storage_account_name, storage_account_id], within_id: true, fold: true, source: inferred}
  - {types: azurerm_role_definition, key: name, fold: true, note: A custom role's name is unique in its tenant., source: azurerm#4847}
  - types: azurerm_key_vault_*
    key: [name, key_vault_id|managed_hsm_id]
    fold: true
    note: A deleted one is kept for a while; by default the provider purges or recovers it.
    source: the provider's default features

  # The name is part of a host name. By default the provider purges or recovers those that are soft-deleted.
  - {types: azurerm_storage_account, key: name, worldwide: true, error: StorageAccountAlreadyTaken, source: by nature}
  - types: [
      azurerm_linux_web_app, azurerm_windows_web_app, azurerm_linux_function_app, azurerm_windows_function_app,
      azurerm_function_app_flex_consumption, azurerm_logic_app_standard, azurerm_app_service, azurerm_function_app,
    ]
    key: name
    fold: true
    worldwide: true
    source: by nature
  - {types: [azurerm_servicebus_namespace, azurerm_eventhub_namespace, azurerm_relay_namespace], key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_key_vault, key: name, fold: true, worldwide: true, error: VaultAlreadyExists, source: by nature}
  - {types: azurerm_key_vault_managed_hardware_security_module, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_api_management, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_app_configuration, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_container_registry, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_cosmosdb_account, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_mssql_server, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_mysql_flexible_server, key: name, fold: true, worldwide: true, source: by nature}
  - {types: [azurerm_postgresql_flexible_server, azurerm_postgresql_server], key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_redis_cache, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_search_service, key: name, fold: true, worldwide: true, source: by nature}
  - {types: azurerm_iothub, key: name, fold: true, worldwide: true, source: by nature}
  - types: azurerm_machine_learning_workspace
    key: name
    within: resource_group_name
    fold: true
    reserved: until the deleted workspace is purged, which the provider does not do by default
    source: azurerm#22171, the provider's default features

  # Types that share a name space.
  - {types: [azurerm_linux_virtual_machine, azurerm_windows_virtual_machine, azurerm_virtual_machine], key: name, within: resource_group_name, fold: true, source: by nature}
  - types: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set, azurerm_orchestrated_virtual_machine_scale_set, azurerm_virtual_machine_scale_set]
    key: name
    within: resource_group_name
    fold: true
    source: by nature
  - {types: [azurerm_service_plan, azurerm_app_service_plan], key: name, within: resource_group_name, fold: true, source: by nature}
  - {types: [azurerm_monitor_scheduled_query_rules_alert, azurerm_monitor_scheduled_query_rules_alert_v2], key: name, within: resource_group_name, fold: true, source: by nature}

  # Here name is a label.
  - {types: azurerm_application_insights_analytics_item, effect: none, source: unconfirmed}
  - types: azurerm_*
    key: name
    within: resource_group_name
    within_id: true
    fold: true
    note: The provider refuses the create, and asks for an import.
    source: unconfirmed

slow:
  - holders: azurerm_firewall_policy_rule_collection_group
    held: azurerm_ip_group
    delay: some time later
    source: Azure/azure-rest-api-specs#25739

inline:
  - parents: azurerm_network_security_group
    attribute: security_rule
    children: azurerm_network_security_rule
    link: network_security_group_name
    by: name
    same: resource_group_name
    source: tf#26571, azurerm#138
  - parents: azurerm_virtual_network
    attribute: subnet
    children: azurerm_subnet
    link: virtual_network_name
    by: name
    same: resource_group_name
    source: azurerm#138
  - parents: azurerm_virtual_network
    attribute: subnet
    children: [azurerm_subnet_network_security_group_association, azurerm_subnet_route_table_association]
    link: subnet_id
    by: subnet.id
    source: unconfirmed
  - parents: [azurerm_linux_web_app, azurerm_windows_web_app, azurerm_linux_function_app, azurerm_windows_function_app]
    attribute: virtual_network_subnet_id
    children: azurerm_app_service_virtual_network_swift_connection
    link: app_service_id
    source: unconfirmed
  - parents: azurerm_route_table
    attribute: route
    children: azurerm_route
    link: route_table_name
    by: name
    same: resource_group_name
    source: unconfirmed
  - parents: azurerm_key_vault
    attribute: access_policy
    children: azurerm_key_vault_access_policy
    link: key_vault_id
    source: unconfirmed
  - {parents: azurerm_storage_account, attribute: network_rules, children: azurerm_storage_account_network_rules, link: storage_account_id, source: inferred}
  - {parents: azurerm_ip_group, attribute: cidrs, children: azurerm_ip_group_cidr, link: ip_group_id, source: inferred}
  - {parents: azurerm_virtual_network, attribute: dns_servers, children: azurerm_virtual_network_dns_servers, link: virtual_network_id, source: inferred}
  - {parents: azurerm_virtual_hub_route_table, attribute: route, children: azurerm_virtual_hub_route_table_route, link: route_table_id, source: inferred}
  - {parents: azurerm_management_group, attribute: subscription_ids, children: azurerm_management_group_subscription_association, link: management_group_id, source: inferred}

permissions:
  - types: azurerm_network_security_rule
    direction_from: direction
    group: network_security_group_name
    when: {access: Allow}
    protocol: protocol
    ports: [destination_port_range, destination_port_ranges]
    peers: [source_address_prefix, source_address_prefixes, source_application_security_group_ids]
    outbound_peers: [destination_address_prefix, destination_address_prefixes, destination_application_security_group_ids]
    duplicates: allowed
    source: inferred
  - types: azurerm_network_security_group
    blocks: security_rule
    direction_from: direction
    group: id
    when: {access: Allow}
    protocol: protocol
    ports: [destination_port_range, destination_port_ranges]
    peers: [source_address_prefix, source_address_prefixes, source_application_security_group_ids]
    outbound_peers: [destination_address_prefix, destination_address_prefixes, destination_application_security_group_ids]
    duplicates: allowed
    source: inferred

travel:
  - groups: azurerm_network_security_group
    rules: azurerm_network_security_rule
    paths: network_security_group_name
    by: name
    source: by nature

outside:
  - types: azurerm_subnet
    lookup: az network vnet subnet show --ids {id} --query '[ipConfigurations, privateEndpoints, serviceAssociationLinks]'
    source: unconfirmed
  - types: azurerm_public_ip
    lookup: az network public-ip show --ids {id} --query '[ipConfiguration, natGateway]'
    source: unconfirmed
  - types: azurerm_network_security_group
    lookup: az network nsg show --ids {id} --query '[subnets, networkInterfaces]'
    source: unconfirmed

passing_errors:
  - in_use: [
      PublicIPAddressCannotBeDeleted, NicInUse, InUseSubnetCannotBeDeleted, InUseNetworkSecurityGroupCannotBeDeleted,
      InUsePublicIpPrefixCannotBeDeleted, InUseRouteTableCannotBeDeleted, InUseDdosProtectionPlanCannotBeDeleted, IpGroupsHasFirewallPolicyReferences,
      GatewayNatRuleIsStillInUse, RoleDefinitionHasAssignments, CannotDeleteResource, ScopeLocked, CertificateInUse,
      UserErrorDppPolicyObjectInUse, InvalidDeletePolicyDefinitionRequest, InvalidDeletePolicySetDefinitionRequest,
      CannotRemoveRuleUsedByProbeUsedByVMSS, cannot be deleted since it is referenced by, is used by the following entities,
    ]
    source: the holds above; azurerm#10013 and Azure/azure-cli#15010 for locks and zones that let go late
  - in_use: [NicReservedForAnotherVm, InUseNatGatewayCannotBeDeleted]
    source: unconfirmed
  - not_visible: [PrincipalNotFound, ReferencedResourceNotProvisioned, RoleDefinitionDoesNotExist, AnotherOperationInProgress]
    source: azurerm#111, azurerm#10442; the first and last are unconfirmed
