# Microsoft Azure. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: azurerm_*
    scope: resource_group_name
    ignore_case: true
    source: azurerm#18844

holds:
  - held: azurerm_public_ip
    holders: [azurerm_network_interface, azurerm_firewall]
    paths: ip_configuration.public_ip_address_id
    error: PublicIPAddressCannotBeDeleted
    source: azurerm#27539, azurerm#29324, azurerm#3419
  - held: azurerm_public_ip
    holders: azurerm_application_gateway
    paths: frontend_ip_configuration.public_ip_address_id
    error: PublicIPAddressCannotBeDeleted
    source: azurerm#27539, azurerm#29324, azurerm#3419
  - held: azurerm_public_ip
    holders: azurerm_lb
    paths: frontend_ip_configuration.public_ip_address_id
    confidence: inferred
    error: PublicIPAddressCannotBeDeleted
    source: inferred
  - held: azurerm_public_ip
    holders: [azurerm_virtual_network_gateway, azurerm_bastion_host]
    paths: ip_configuration.public_ip_address_id
    confidence: inferred
    error: PublicIPAddressCannotBeDeleted
    source: inferred
  - held: azurerm_public_ip
    holders: azurerm_nat_gateway_public_ip_association
    paths: public_ip_address_id
    confidence: inferred
    error: PublicIPAddressCannotBeDeleted
    source: inferred
  - held: azurerm_network_interface
    holders: [azurerm_linux_virtual_machine, azurerm_windows_virtual_machine, azurerm_virtual_machine]
    paths: network_interface_ids
    error: NicInUse
    note: The machine must be stopped for the change.
    source: azurerm#8105, azurerm#18915, azurerm#1670
  - held: azurerm_subnet
    holders: azurerm_network_interface
    paths: ip_configuration.subnet_id
    error: InUseSubnetCannotBeDeleted
    source: azurerm#400
  - held: azurerm_subnet
    holders:
      - azurerm_linux_web_app
      - azurerm_windows_web_app
      - azurerm_linux_function_app
      - azurerm_windows_function_app
    paths: virtual_network_subnet_id
    error: InUseSubnetCannotBeDeleted
    source: azurerm#21901
  - held: azurerm_subnet
    holders: azurerm_private_endpoint
    paths: subnet_id
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_subnet
    holders: azurerm_application_gateway
    paths: gateway_ip_configuration.subnet_id
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_subnet
    holders: azurerm_lb
    paths: frontend_ip_configuration.subnet_id
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_subnet
    holders: azurerm_kubernetes_cluster
    paths: default_node_pool.vnet_subnet_id
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_subnet
    holders: azurerm_kubernetes_cluster_node_pool
    paths: vnet_subnet_id
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_subnet
    holders: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set]
    paths: network_interface.ip_configuration.subnet_id
    confidence: inferred
    error: InUseSubnetCannotBeDeleted
    source: inferred
  - held: azurerm_network_security_group
    holders:
      - azurerm_subnet_network_security_group_association
      - azurerm_network_interface_security_group_association
    paths: network_security_group_id
    error: InUseNetworkSecurityGroupCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_network_security_group
    holders: azurerm_virtual_network
    paths: subnet.security_group
    error: InUseNetworkSecurityGroupCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_route_table
    holders: azurerm_subnet_route_table_association
    paths: route_table_id
    error: InUseRouteTableCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_route_table
    holders: azurerm_virtual_network
    paths: subnet.route_table_id
    error: InUseRouteTableCannotBeDeleted
    source: azurerm#114, azurerm#20898
  - held: azurerm_application_security_group
    holders: azurerm_network_security_rule
    paths: [source_application_security_group_ids, destination_application_security_group_ids]
    source: azurerm#8989
  - held: azurerm_application_security_group
    holders: azurerm_network_security_group
    paths:
      - security_rule.source_application_security_group_ids
      - security_rule.destination_application_security_group_ids
    source: azurerm#8989
  - held: azurerm_lb_probe
    holders: azurerm_lb_rule
    paths: probe_id
    error: InvalidResourceReference
    source: PaloAltoNetworks/terraform-azurerm-swfw-modules#75
  - held: azurerm_web_application_firewall_policy
    holders: azurerm_application_gateway
    paths: [firewall_policy_id, http_listener.firewall_policy_id, url_path_map.path_rule.firewall_policy_id]
    source: azurerm#14572
  - held: azurerm_ip_group
    holders: azurerm_firewall_policy_rule_collection_group
    paths:
      - network_rule_collection.rule.source_ip_groups
      - network_rule_collection.rule.destination_ip_groups
      - application_rule_collection.rule.source_ip_groups
      - nat_rule_collection.rule.source_ip_groups
    error: IpGroupsHasFirewallPolicyReferences
    source: azurerm#21428, Azure/azure-rest-api-specs#25739
  - held: azurerm_service_plan
    holders:
      - azurerm_linux_web_app
      - azurerm_windows_web_app
      - azurerm_linux_function_app
      - azurerm_windows_function_app
    paths: service_plan_id
    error: 409 Conflict
    source: azurerm#23182, azurerm#18315, azurerm#12232
  - held: azurerm_cdn_frontdoor_rule_set
    holders: azurerm_cdn_frontdoor_route
    paths: cdn_frontdoor_rule_set_ids
    source: azurerm#20744, azurerm#18844
  - held: azurerm_cdn_frontdoor_custom_domain
    holders: azurerm_cdn_frontdoor_route
    paths: cdn_frontdoor_custom_domain_ids
    source: azurerm#20744, azurerm#18844

  # Attributes that only report an attachment.
  - held: [azurerm_linux_virtual_machine, azurerm_windows_virtual_machine, azurerm_virtual_machine]
    holders: azurerm_network_interface
    paths: virtual_machine_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: azurerm_subnet
    holders: azurerm_virtual_network
    paths: subnet.id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: azurerm_subnet
    holders: azurerm_route_table
    paths: subnets
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: azurerm_lb_rule
    holders: azurerm_lb_probe
    paths: load_balancer_rules
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: azurerm_lb_rule
    holders: azurerm_lb_backend_address_pool
    paths: load_balancing_rules
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: [azurerm_lb_rule, azurerm_lb_nat_rule]
    holders: azurerm_lb
    paths: [frontend_ip_configuration.load_balancer_rules, frontend_ip_configuration.inbound_nat_rules]
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: [azurerm_firewall, azurerm_firewall_policy]
    holders: azurerm_ip_group
    paths: [firewall_ids, firewall_policy_ids]
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed

  # The delete succeeds.
  - held: azurerm_user_assigned_identity
    holders: azurerm_*
    paths: identity.identity_ids
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: azurerm_*
    by: id
    holders: azurerm_role_assignment
    paths: scope
    effect: soft
    note: The assignment goes with its scope.
    source: unconfirmed
  - held: azurerm_*
    by: id
    holders: azurerm_monitor_diagnostic_setting
    paths: [target_resource_id, log_analytics_workspace_id, storage_account_id]
    effect: soft
    note: Logs stop.
    source: unconfirmed
  - held: azurerm_*
    by: id
    holders: [azurerm_monitor_metric_alert, azurerm_monitor_activity_log_alert]
    paths: [scopes, action.action_group_id]
    effect: soft
    note: The alert stops working.
    source: unconfirmed
  - held: azurerm_public_ip
    holders: [azurerm_dns_a_record, azurerm_dns_aaaa_record]
    paths: target_resource_id
    effect: soft
    note: The record points at nothing.
    source: unconfirmed

indirect:
  - held: azurerm_lb_rule
    holders: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set]
    equal:
      - holder: health_probe_id
        held: probe_id
    error: CannotRemoveRuleUsedByProbeUsedByVMSS
    note: The scale set uses this rule's probe.
    source: azurerm#4398

unique:
  - types: azurerm_network_security_rule
    key: [network_security_group_name, direction, priority]
    within: resource_group_name
    fold: true
    error: SecurityRuleConflict
    source: azurerm#293, azurerm#19202, azurerm#27046

  # Their ids are URLs, which do not hold the vault's id.
  - types: azurerm_key_vault_secret
    key: [name, key_vault_id]
    fold: true
    source: unconfirmed
  - types: azurerm_key_vault_key
    key: [name, key_vault_id]
    fold: true
    source: unconfirmed
  - types: azurerm_key_vault_certificate
    key: [name, key_vault_id]
    fold: true
    source: unconfirmed

  # Here name is a label or a setting, not an identity.
  - types:
      - azurerm_*_association
      - azurerm_*_configuration
      - azurerm_application_insights_analytics_item
      - azurerm_cosmosdb_sql_role_definition
      - azurerm_role_definition
      - azurerm_key_vault_*
    effect: none
    source: unconfirmed
  - types: azurerm_*
    key: name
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
  - in_use:
      - PublicIPAddressCannotBeDeleted
      - NicInUse
      - InUseSubnetCannotBeDeleted
      - InUseNetworkSecurityGroupCannotBeDeleted
      - InUseRouteTableCannotBeDeleted
      - IpGroupsHasFirewallPolicyReferences
    source: the holds above
  - not_visible:
      - PrincipalNotFound
      - ReferencedResourceNotProvisioned
    source: unconfirmed
