# NetBox. docs/rules.md explains the format and the source marks.
version: 1

text: custom_fields

holds:
  - held: [netbox_device_type, netbox_site, netbox_contact]
    error: 409 Conflict
    source: synackray/vcenter-netbox-sync#8, netbox-community/netbox#14373, netbox-community/netbox#10491
  - held: [
      netbox_tenant, netbox_manufacturer, netbox_device_role, netbox_rack, netbox_rack_role, netbox_location,
      netbox_cluster, netbox_cluster_type, netbox_cluster_group, netbox_vrf, netbox_vlan, netbox_vlan_group,
      netbox_rir, netbox_circuit_provider, netbox_circuit_type,
    ]
    confidence: inferred
    error: 409 Conflict
    source: inferred from netbox-community/netbox#14373

  # The delete succeeds.
  - held: [netbox_tag, netbox_platform, netbox_region, netbox_ip_address, netbox_available_ip_address, netbox_prefix]
    effect: soft
    source: inferred

unique:
  - {types: netbox_site, key: name, source: inferred}
  - {types: netbox_tag, key: name, source: inferred}
  - {types: netbox_manufacturer, key: name, source: inferred}
  - {types: netbox_device_role, key: name, source: inferred}
  - {types: netbox_cluster_type, key: name, source: inferred}
  - {types: netbox_rir, key: name, source: inferred}

passing_errors:
  - in_use: dependent objects were found
    source: synackray/vcenter-netbox-sync#8
