# Zscaler Internet Access. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [
      zia_firewall_filtering_ip_source_groups, zia_firewall_filtering_network_service_groups,
      zia_firewall_filtering_network_application_groups,
    ]
    holders: zia_firewall_filtering_rule
    effect: detached
    note: The provider takes it out of every filtering rule.
    source: code zia_firewall_filtering_ip_source_groups
  - held: [
      zia_url_categories, zia_location_management, zia_traffic_forwarding_static_ip,
      zia_traffic_forwarding_vpn_credentials, zia_dlp_dictionaries, zia_dlp_engines,
    ]
    confidence: inferred
    source: inferred

passing_errors:
  - in_use: Deletion of this group is not allowed
    source: code zia_firewall_filtering_ip_source_groups
