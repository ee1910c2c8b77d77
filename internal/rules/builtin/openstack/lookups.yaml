# Types: openstack_networking_secgroup_v2 openstack_networking_subnet_v2 openstack_networking_network_v2
# What --live asks.
version: 1

lookups:
  - id: openstack/ports-in-group
    types: openstack_networking_secgroup_v2
    what: port
    data: openstack_networking_port_ids_v2
    arguments: security_group_ids = ["{id}"]
    same: region
    results: ids
    details: openstack_networking_port_v2
    details_arguments: port_id = "{id}"
    description: device_owner
    owners: &port-owners
      - types: [openstack_networking_port_v2, openstack_networking_router_interface_v2]
        when: {id: "{id}"}
      - types: openstack_networking_port_secgroup_associate_v2
        when: {id: "{port_id}"}
        link_only: true
      - types: [openstack_compute_instance_v2, openstack_networking_router_v2, openstack_networking_floatingip_v2]
        when: {device_id: "{id}"}
      - types: openstack_compute_interface_attach_v2
        when: {id: "{port_id}"}
      - types: openstack_lb_loadbalancer_v2
        when: {id: "{vip_port_id}"}
      - types: openstack_lb_loadbalancer_v2
        when: {name: octavia-lb-*}
        guess: true
    source: inferred
  - id: openstack/ports-in-subnet
    types: openstack_networking_subnet_v2
    what: port
    data: openstack_networking_port_ids_v2
    arguments: network_id = "{network_id}"
    same: region
    results: ids
    details: openstack_networking_port_v2
    details_arguments: port_id = "{id}"
    where: {all_fixed_ips: "{cidr}"}
    # network:dhcp and network:distributed, which Neutron removes itself.
    except: &own-ports {device_owner: "network:d*"}
    description: device_owner
    owners: *port-owners
    source: inferred
  - id: openstack/ports-in-network
    types: openstack_networking_network_v2
    what: port
    data: openstack_networking_port_ids_v2
    arguments: network_id = "{id}"
    same: region
    results: ids
    details: openstack_networking_port_v2
    details_arguments: port_id = "{id}"
    except: *own-ports
    description: device_owner
    owners: *port-owners
    source: inferred
