# VMware vSphere. docs/rules.md explains the format and the source marks.
version: 1

text: [annotation, custom_attributes, extra_config]

holds:
  - held: vsphere_folder
    by: path
    holders: vsphere_virtual_machine
    paths: folder
    error: folder is not empty
    source: vmware/terraform-provider-vsphere#1552, vmware/terraform-provider-vsphere#179
  - held: [
      vsphere_distributed_port_group, vsphere_distributed_virtual_switch, vsphere_host_port_group,
      vsphere_resource_pool,
    ]
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [vsphere_virtual_machine, vsphere_content_library_item, vsphere_tag, vsphere_custom_attribute]
    effect: soft
    source: inferred

unique:
  - {types: vsphere_folder, key: [path, type], within: datacenter_id, source: inferred}
  - {types: vsphere_tag, key: name, within: category_id, source: inferred}
  - {types: vsphere_tag_category, key: name, source: inferred}
  - {types: vsphere_role, key: name, source: inferred}
  - {types: vsphere_distributed_port_group, key: name, within: distributed_virtual_switch_uuid, source: inferred}
  - {types: vsphere_resource_pool, key: name, within: parent_resource_pool_id, source: inferred}
  - {types: vsphere_host_port_group, key: name, within: host_system_id, source: inferred}

passing_errors:
  - in_use: folder is not empty
    source: vmware/terraform-provider-vsphere#1552
