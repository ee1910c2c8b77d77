# OpenStack. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: openstack_networking_secgroup_v2
    holders: [openstack_networking_port_v2, openstack_networking_port_secgroup_associate_v2]
    paths: security_group_ids
    error: 409 Conflict
    note: The provider turns the refusal into a timeout of 10 minutes.
    source: openstack#1599
  - held: [openstack_networking_secgroup_v2, openstack_compute_secgroup_v2]
    by: [id, name]
    holders: openstack_compute_instance_v2
    paths: security_groups
    error: 409 Conflict
    note: The provider turns the refusal into a timeout of 10 minutes.
    source: openstack#1097, openstack#383
  - held: openstack_networking_subnet_v2
    holders: openstack_networking_port_v2
    paths: fixed_ip.subnet_id
    error: SubnetInUse
    note: The provider turns the refusal into a timeout of 10 minutes.
    source: openstack#1045, openstack#685
  - held: openstack_networking_subnet_v2
    holders: openstack_networking_router_interface_v2
    paths: subnet_id
    confidence: inferred
    error: SubnetInUse
    source: inferred
  - held: openstack_networking_subnet_v2
    holders: openstack_lb_loadbalancer_v2
    paths: vip_subnet_id
    confidence: inferred
    error: SubnetInUse
    source: inferred
  - held: openstack_networking_network_v2
    holders: openstack_networking_subnet_v2
    paths: network_id
    effect: detached
    note: The subnet is deleted with its network.
    source: inferred
  - held: openstack_networking_network_v2
    holders: openstack_*
    paths: [network_id, network.uuid, external_network_id]
    confidence: inferred
    error: NetworkInUse
    source: inferred
  - held: openstack_lb_pool_v2
    holders: openstack_lb_l7policy_v2
    paths: redirect_pool_id
    confidence: inferred
    source: inferred from openstack#886
  - held: openstack_lb_monitor_v1
    holders: openstack_lb_pool_v1
    paths: monitor_ids
    source: tf#1715

  # The delete succeeds.
  - held: openstack_compute_keypair_v2
    by: [id, name]
    holders: openstack_compute_instance_v2
    paths: key_pair
    effect: soft
    note: The instance stays.
    source: unconfirmed
  - held: openstack_networking_secgroup_v2
    holders: openstack_networking_secgroup_rule_v2
    paths: [security_group_id, remote_group_id]
    effect: soft
    note: The rule is deleted with the group.
    source: unconfirmed
  - held: openstack_images_image_v2
    holders: openstack_compute_instance_v2
    paths: image_id
    effect: soft
    note: The instance stays.
    source: unconfirmed
  - held: openstack_networking_port_v2
    holders: [openstack_networking_floatingip_v2, openstack_networking_floatingip_associate_v2]
    paths: port_id
    effect: detached
    note: The address is disassociated.
    source: unconfirmed
  - held: openstack_networking_secgroup_v2
    holders: [openstack_networking_port_v2, openstack_networking_port_secgroup_associate_v2]
    paths: all_security_group_ids
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: openstack_compute_instance_v2
    holders: openstack_networking_port_v2
    paths: device_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: openstack_compute_instance_v2
    holders: openstack_blockstorage_volume_v*
    paths: attachment
    effect: none
    note: The attribute only reports an attachment.
    source: schema of 1.31.0

  # By type, whatever refers to it.
  - held: [
      openstack_networking_qos_policy_v2, openstack_networking_subnetpool_v2, openstack_networking_addressscope_v2,
      openstack_networking_router_v2, openstack_fw_policy_v*, openstack_fw_rule_v*, openstack_vpnaas_*_policy_v2,
      openstack_vpnaas_endpoint_group_v2, openstack_vpnaas_service_v2, openstack_blockstorage_volume_v*, openstack_lb_loadbalancer_v2,
      openstack_containerinfra_clustertemplate_v1, openstack_db_configuration_v1, openstack_sharedfilesystem_sharenetwork_v2,
      openstack_sharedfilesystem_securityservice_v2,
    ]
    confidence: inferred
    error: 409 Conflict
    source: inferred
  - held: [
      openstack_compute_instance_v2, openstack_compute_keypair_v2, openstack_compute_flavor_v2, openstack_compute_servergroup_v2,
      openstack_images_image_v2, openstack_identity_*, openstack_keymanager_*, openstack_dns_*, openstack_*_floatingip_v2,
      openstack_lb_pool_v2, openstack_lb_member*, openstack_lb_monitor_v2, openstack_objectstorage_object_v1,
    ]
    effect: soft
    source: inferred

indirect:
  - held: openstack_networking_router_interface_v2
    holders: openstack_networking_floatingip_associate_v2
    equal:
      - holder: port_id > openstack_networking_port_v2.id > fixed_ip.subnet_id
        held: subnet_id
    survivors: true
    staged: true
    error: RouterInterfaceInUseByFloatingIP
    note: The floating address is routed through this interface.
    source: openshift/installer#726, ansible/ansible#49451
  - held: openstack_networking_router_interface_v2
    holders: openstack_networking_router_route_v2
    equal:
      - holder: router_id
        held: router_id
    inside:
      - holder: next_hop
        held: subnet_id > openstack_networking_subnet_v2.id > cidr
    survivors: true
    staged: true
    error: RouterInterfaceInUseByRoute
    note: The route's next hop lies behind this interface.
    source: openstack#1511

unique:
  - types: openstack_networking_secgroup_rule_v2
    key: [security_group_id, direction, ethertype]
    within: [protocol, port_range_min, port_range_max, remote_ip_prefix, remote_group_id]
    error: SecurityGroupRuleExists
    source: openstack#1035, openstack#952
  - {types: openstack_networking_subnet_v2, key: network_id, overlap: cidr, source: inferred}
  - {types: openstack_networking_port_v2, key: [network_id, fixed_ip.ip_address], error: IpAddressAlreadyAllocated, source: inferred}
  - {types: openstack_networking_router_interface_v2, key: [router_id, subnet_id], source: inferred}
  - {types: openstack_lb_listener_v2, key: [loadbalancer_id, protocol_port], within: protocol, source: inferred}
  - {types: openstack_lb_member_v2, key: [pool_id, address, protocol_port], source: inferred}
  - {types: openstack_lb_monitor_v2, key: pool_id, note: A pool has one monitor., source: inferred}
  - {types: openstack_compute_volume_attach_v2, key: [instance_id, volume_id], source: inferred}
  - {types: openstack_compute_keypair_v2, key: name, source: inferred}
  - {types: openstack_compute_flavor_v2, key: name, source: inferred}
  - {types: openstack_dns_zone_v2, key: name, fold: true, source: inferred}
  - {types: openstack_dns_recordset_v2, key: [zone_id, name, type], fold: true, source: inferred}
  - {types: openstack_identity_project_v3, key: name, within: domain_id, source: inferred}
  - {types: openstack_identity_user_v3, key: name, within: domain_id, source: inferred}
  - {types: openstack_identity_group_v3, key: name, within: domain_id, source: inferred}
  - {types: openstack_identity_role_v3, key: name, within: domain_id, source: inferred}
  - {types: openstack_objectstorage_container_v1, key: name, effect: silent, source: inferred}
  # Elsewhere a name is a label, and the id is a UUID.
  - types: [
      openstack_networking_*, openstack_compute_*, openstack_blockstorage_*, openstack_images_*, openstack_lb_*, openstack_fw_*,
      openstack_vpnaas_*, openstack_keymanager_*, openstack_sharedfilesystem_*, openstack_containerinfra_clustertemplate_v1,
    ]
    effect: none
    source: inferred

slow:
  - holders: openstack_networking_port_v2
    held:
      - openstack_networking_secgroup_v2
      - openstack_networking_subnet_v2
      - openstack_networking_network_v2
      - openstack_networking_router_interface_v2
    delay: a moment later, on some clouds
    note: The provider waits 10 minutes.
    source: openstack#414, code of the four types

inline:
  - parents: openstack_networking_port_v2
    attribute: security_group_ids
    children: openstack_networking_port_secgroup_associate_v2
    link: port_id
    source: docs openstack_networking_port_secgroup_associate_v2

permissions:
  - types: openstack_networking_secgroup_rule_v2
    direction_from: direction
    group: security_group_id
    protocol: protocol
    from: port_range_min
    to: port_range_max
    peers: [remote_ip_prefix, remote_group_id]
    family: ethertype
    defaults: {protocol: all, port_range_min: "-1", port_range_max: "-1", remote_ip_prefix: "*"}
    duplicates: unique
    source: inferred

travel:
  - groups: openstack_networking_secgroup_v2
    rules: openstack_networking_secgroup_rule_v2
    paths: [security_group_id, remote_group_id]
    source: by nature

wrong_values:
  - types: openstack_compute_instance_v2
    path: security_groups
    matches: ^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$
    refers: [openstack_networking_secgroup_v2.id, openstack_compute_secgroup_v2.id]
    wants: names
    given: ids
    fix: Use the group's name.
    source: openstack#1173, openstack#6

outside:
  - types: openstack_networking_secgroup_v2
    lookup: openstack port list --security-group {id}
    source: unconfirmed
  - types: openstack_networking_subnet_v2
    lookup: openstack port list --fixed-ip subnet={id}
    source: unconfirmed
  - types: openstack_networking_network_v2
    lookup: openstack port list --network {id}
    source: unconfirmed

passing_errors:
  - in_use:
      - SubnetInUse
      - RouterInterfaceInUseBy
    source: the holds above
  - in_use:
      - SecurityGroupInUse
      - NetworkInUse
    source: unconfirmed

versioned:
  - names: [openstack_compute_secgroup_v2, openstack_compute_secgroup_v2.id]
    versions: before 3
    source: schema of 1.31.0
