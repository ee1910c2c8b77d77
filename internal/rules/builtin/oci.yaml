# Oracle Cloud Infrastructure. docs/rules.md explains the format and the source marks.
version: 1

text: [freeform_tags, defined_tags, system_tags, extended_metadata]

providers:
  - types: oci_*
    scope: [load_balancer_id, network_load_balancer_id, network_firewall_policy_id]
    source: by nature

holds:
  - held: oci_core_security_list
    holders: oci_core_subnet
    paths: security_list_ids
    source: API DeleteSecurityList
  - held: oci_core_dhcp_options
    holders: oci_core_subnet
    paths: dhcp_options_id
    source: API DeleteDhcpOptions
  - held: oci_core_route_table
    holders: [
      oci_core_subnet, oci_core_route_table_attachment, oci_core_vlan, oci_core_drg_attachment,
      oci_core_local_peering_gateway, oci_core_service_gateway,
    ]
    paths: route_table_id
    confidence: inferred
    source: inferred from API DeleteSecurityList
  - held: [oci_core_internet_gateway, oci_core_service_gateway, oci_core_drg]
    holders: [oci_core_route_table, oci_core_default_route_table]
    paths: route_rules.network_entity_id
    source: API DeleteInternetGateway, API DeleteServiceGateway, API DeleteDrg
  - held: [oci_core_nat_gateway, oci_core_local_peering_gateway]
    holders: [oci_core_route_table, oci_core_default_route_table]
    paths: route_rules.network_entity_id
    confidence: inferred
    source: inferred from API DeleteInternetGateway
  - held: oci_core_network_security_group
    holders: oci_core_network_security_group_security_rule
    paths: [network_security_group_id, source, destination]
    effect: soft
    note: Only interfaces hold a group.
    source: inferred
  - held: [oci_core_network_security_group, oci_core_subnet]
    holders: oci_core_instance_configuration
    effect: soft
    note: A configuration does not hold; its instances do.
    source: inferred
  - held: oci_core_network_security_group
    source: API DeleteNetworkSecurityGroup
  - held: [oci_core_subnet, oci_core_vcn, oci_core_virtual_network]
    error: 409 Conflict
    source: oracle/terraform-provider-oci#2185, oracle/oci-cli#1108
  - held: oci_core_drg
    source: API DeleteDrg
  - held: oci_core_instance_configuration
    holders: oci_core_instance_pool
    paths: instance_configuration_id
    error: 409 Conflict
    source: oracle/terraform-provider-oci#989, oracle/terraform-provider-oci#1574
  - held: oci_core_volume
    holders: oci_core_volume_attachment
    paths: volume_id
    confidence: inferred
    source: inferred
  - held: [oci_core_volume, oci_core_boot_volume]
    holders: oci_core_volume_group
    paths: [volume_ids, source_details.volume_ids]
    confidence: inferred
    source: inferred
  - held: [
      oci_core_drg_route_table, oci_core_drg_route_distribution, oci_core_cpe, oci_core_capture_filter,
      oci_core_volume_backup_policy, oci_core_dedicated_vm_host, oci_core_vlan, oci_core_public_ip_pool,
    ]
    confidence: inferred
    source: inferred

  # Load balancers name their parts.
  - held: oci_load_balancer_certificate
    by: certificate_name
    holders: [oci_load_balancer_listener, oci_load_balancer_backend_set, oci_load_balancer_backendset]
    paths: ssl_configuration.certificate_name
    source: oracle/terraform-provider-oci#1318, oracle/terraform-provider-oci#167
  - held: oci_load_balancer_rule_set
    by: name
    holders: oci_load_balancer_listener
    paths: rule_set_names
    source: oracle/terraform-provider-oci#728
  - held: oci_load_balancer_hostname
    by: name
    holders: oci_load_balancer_listener
    paths: hostname_names
    source: oracle/terraform-provider-oci#1055
  - held: oci_load_balancer_path_route_set
    by: name
    holders: oci_load_balancer_listener
    paths: path_route_set_name
    confidence: inferred
    source: inferred from oracle/terraform-provider-oci#728
  - held: oci_load_balancer_load_balancer_routing_policy
    by: name
    holders: oci_load_balancer_listener
    paths: routing_policy_name
    confidence: inferred
    source: inferred from oracle/terraform-provider-oci#728
  - held: oci_load_balancer_ssl_cipher_suite
    by: name
    holders: [oci_load_balancer_listener, oci_load_balancer_backend_set, oci_load_balancer_backendset]
    paths: ssl_configuration.cipher_suite_name
    confidence: inferred
    source: inferred from oracle/terraform-provider-oci#728
  - held: [oci_load_balancer_backend_set, oci_load_balancer_backendset]
    by: name
    holders: oci_load_balancer_listener
    paths: default_backend_set_name
    source: API DeleteBackendSet
  - held: oci_network_load_balancer_backend_set
    by: name
    holders: oci_network_load_balancer_listener
    paths: default_backend_set_name
    source: API DeleteBackendSet
  - held: [oci_load_balancer_backend_set, oci_load_balancer_backendset]
    by: name
    holders: [oci_load_balancer_path_route_set, oci_load_balancer_load_balancer_routing_policy]
    paths: "**.backend_set_name"
    confidence: inferred
    source: inferred from API DeleteBackendSet
  - held: [oci_load_balancer_backend_set, oci_load_balancer_backendset, oci_network_load_balancer_backend_set]
    by: name
    holders: [oci_load_balancer_backend, oci_network_load_balancer_backend]
    paths: backend*set_name
    effect: soft
    note: Its backends go with it.
    source: API DeleteBackendSet

  # Other services.
  - held: [
      oci_network_firewall_network_firewall_policy*, oci_certificates_management_*, oci_apigateway_certificate,
      oci_apigateway_gateway, oci_waf_network_address_list, oci_waf_web_app_firewall_policy, oci_waas_certificate,
      oci_waas_address_list, oci_dns_steering_policy, oci_dns_tsig_key, oci_dns_view, oci_mysql_mysql_configuration,
      oci_psql_configuration, oci_logging_log_group, oci_functions_application, oci_identity_compartment,
    ]
    confidence: inferred
    source: inferred
  - held: oci_file_storage_file_system
    holders: oci_file_storage_export
    paths: file_system_id
    confidence: inferred
    source: inferred
  - held: [oci_identity_group, oci_identity_user]
    holders: oci_identity_user_group_membership
    paths: [group_id, user_id]
    confidence: inferred
    source: inferred

  # Text, under names that other providers use for links.
  - held: "*"
    holders: oci_identity_policy
    paths: statements
    effect: none
    source: by nature
  - held: "*"
    holders: oci_identity_dynamic_group
    paths: matching_rule
    effect: none
    source: by nature
  - held: "*"
    holders: oci_core_instance
    paths: metadata
    effect: none
    source: by nature

  # The delete succeeds.
  - held: [
      oci_core_instance, oci_core_image, oci_core_*_backup, oci_ons_notification_topic, oci_functions_function,
      oci_identity_dynamic_group, oci_identity_policy, oci_objectstorage_object,
    ]
    effect: soft
    source: inferred

kinds:
  - id: oci/watchers
    types: [
      oci_monitoring_alarm, oci_events_rule, oci_dns_record, oci_dns_rrset, oci_health_checks_*,
      oci_*load_balancer_backend,
    ]
    what: an alarm, a record or a backend
    observer: true
    source: by nature
  - id: oci/core
    types: oci_core_*
    what: an object whose display name may repeat
    names: repeated
    source: inferred

unique:
  - types: oci_load_balancer_certificate
    key: certificate_name
    within: load_balancer_id
    source: oracle/terraform-provider-oci#1318
  - types: [oci_load_balancer_backend_set, oci_load_balancer_backendset]
    key: name
    within: load_balancer_id
    source: inferred
  - {types: oci_load_balancer_listener, key: name, within: load_balancer_id, source: inferred}
  - {types: oci_load_balancer_hostname, key: name, within: load_balancer_id, source: inferred}
  - {types: oci_load_balancer_rule_set, key: name, within: load_balancer_id, source: inferred}
  - {types: oci_load_balancer_path_route_set, key: name, within: load_balancer_id, source: inferred}
  - {types: oci_load_balancer_ssl_cipher_suite, key: name, within: load_balancer_id, source: inferred}
  - {types: oci_load_balancer_load_balancer_routing_policy, key: name, within: load_balancer_id, source: inferred}
  - types: oci_load_balancer_backend
    key: [backendset_name, ip_address, port]
    within: load_balancer_id
    source: inferred
  - {types: oci_network_load_balancer_backend_set, key: name, within: network_load_balancer_id, source: inferred}
  - {types: oci_network_load_balancer_listener, key: name, within: network_load_balancer_id, source: inferred}
  - types: oci_network_firewall_network_firewall_policy_*
    key: name
    within: network_firewall_policy_id
    source: inferred
  - {types: [oci_core_subnet, oci_core_vlan], key: vcn_id, overlap: cidr_block, source: inferred}
  - {types: oci_core_subnet, key: [vcn_id, dns_label], fold: true, source: inferred}
  - {types: oci_core_internet_gateway, key: vcn_id, note: A VCN has one at most., source: inferred}
  - {types: oci_core_service_gateway, key: vcn_id, note: A VCN has one at most., source: inferred}
  - {types: oci_core_private_ip, key: ip_address, within: vnic_id, source: inferred}
  - {types: oci_identity_group, key: name, fold: true, source: inferred}
  - {types: oci_identity_user, key: name, fold: true, source: inferred}
  - {types: oci_identity_dynamic_group, key: name, fold: true, source: inferred}
  - {types: oci_identity_tag_namespace, key: name, fold: true, source: inferred}
  - {types: oci_identity_policy, key: name, within: compartment_id, source: inferred}
  - {types: oci_identity_compartment, key: name, within: compartment_id, source: inferred}
  - {types: oci_identity_tag, key: name, within: tag_namespace_id, fold: true, source: inferred}
  - {types: oci_identity_user_group_membership, key: [group_id, user_id], source: inferred}
  - {types: oci_objectstorage_bucket, key: name, within: namespace, source: inferred}
  - {types: oci_objectstorage_object, key: [bucket, object], within: namespace, effect: silent, source: inferred}
  - {types: oci_ons_notification_topic, key: name, source: inferred}
  - {types: oci_logging_log_group, key: display_name, within: compartment_id, source: inferred}
  - {types: oci_functions_application, key: display_name, within: compartment_id, source: inferred}
  - {types: oci_logging_log, key: display_name, within: log_group_id, source: inferred}
  - {types: oci_functions_function, key: display_name, within: application_id, source: inferred}
  - types: oci_vault_secret
    key: secret_name
    within: vault_id
    reserved: until the scheduled deletion, a day or more later
    source: inferred
  - types: oci_certificates_management_certificate
    key: name
    within: compartment_id
    reserved: until the scheduled deletion, a day or more later
    source: inferred
  - types: oci_certificates_management_certificate_authority
    key: name
    within: compartment_id
    reserved: until the scheduled deletion, a day or more later
    source: inferred
  - {types: oci_apigateway_deployment, key: [gateway_id, path_prefix], source: inferred}
  - types: oci_dns_rrset
    key: [zone_name_or_id, domain, rtype]
    within: view_id
    fold: true
    effect: silent
    source: inferred

passing_errors:
  - in_use:
      - is associated to one or more Instance Pools
      - You must remove the reference to proceed
      - is used by one or more backend sets
      - that is in use
    source: oracle/terraform-provider-oci#2185, oracle/terraform-provider-oci#167, oracle/oci-cli#1108, oracle/oci-cli#410
