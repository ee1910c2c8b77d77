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

indirect:
  - held: openstack_networking_router_interface_v2
    holders: openstack_networking_floatingip_associate_v2
    equal:
      - holder: port_id > openstack_networking_port_v2.id > fixed_ip.subnet_id
        held: subnet_id
    survivors: true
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
    error: RouterInterfaceInUseByRoute
    note: The route's next hop lies behind this interface.
    source: openstack#1511

unique:
  # A security group's name need not be unique.
  - types: openstack_networking_secgroup_rule_v2
    key: [security_group_id, direction, ethertype]
    within: [protocol, port_range_min, port_range_max, remote_ip_prefix, remote_group_id]
    error: SecurityGroupRuleExists
    source: openstack#1035, openstack#952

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
