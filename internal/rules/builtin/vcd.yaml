# VMware Cloud Director. docs/rules.md explains the format and the source marks.
version: 1

text: metadata_entry

holds:
  - held: vcd_nsxt_ip_set
    holders: vcd_nsxt_distributed_firewall
    paths: [rule.source_ids, rule.destination_ids]
    source: vmware/terraform-provider-vcd#1125
  - held: [vcd_nsxt_ip_set, vcd_nsxt_security_group, vcd_nsxt_dynamic_security_group, vcd_nsxt_app_port_profile]
    confidence: inferred
    source: inferred from vmware/terraform-provider-vcd#1125
  - held: [
      vcd_nsxt_alb_pool, vcd_nsxt_alb_service_engine_group, vcd_library_certificate, vcd_nsxt_edgegateway,
      vcd_network_*, vcd_vapp_org_network, vcd_vapp_network, vcd_independent_disk, vcd_vm_sizing_policy,
      vcd_vm_placement_policy,
    ]
    confidence: inferred
    source: inferred
  - held: [vcd_catalog_vapp_template, vcd_catalog_item]
    effect: soft
    note: Machines made from it stay.
    source: inferred

unique:
  - {types: [vcd_nsxt_ip_set, vcd_nsxt_security_group], key: name, within: edge_gateway_id, source: inferred}
  - {types: vcd_nsxt_alb_pool, key: name, within: edge_gateway_id, source: inferred}
  - {types: vcd_nsxt_alb_virtual_service, key: name, within: edge_gateway_id, source: inferred}
  - {types: vcd_vapp, key: name, within: [org, vdc], source: inferred}
  - {types: vcd_vapp_vm, key: name, within: [org, vdc, vapp_name], source: inferred}
  - {types: vcd_org_vdc, key: name, within: org, source: inferred}
  - {types: vcd_catalog, key: name, within: org, source: inferred}
  - {types: vcd_org_user, key: name, within: org, source: inferred}
