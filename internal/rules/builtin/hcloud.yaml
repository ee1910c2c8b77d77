# Hetzner Cloud. docs/rules.md explains the format and the source marks.
version: 1

text: [label_selector, label_selectors]

holds:
  - held: [hcloud_managed_certificate, hcloud_uploaded_certificate, hcloud_certificate]
    holders: hcloud_load_balancer_service
    paths: http.certificates
    error: certificate still in use
    source: hcloud#1141

  # The provider detaches first.
  - held: hcloud_firewall
    holders: hcloud_server
    paths: firewall_ids
    effect: detached
    note: The server loses the firewall. Providers from before late 2021 fail with resource_in_use.
    source: hcloud#454, hcloud#464, code hcloud_firewall
  - held: hcloud_primary_ip
    holders: hcloud_server
    paths: [public_net.ipv4, public_net.ipv6]
    effect: detached
    note: The server is powered off and on again.
    source: code hcloud_primary_ip
  - held: hcloud_network_subnet
    holders: hcloud_server_network
    paths: subnet_id
    effect: detached
    note: The delete is retried, and then the subnet is dropped from the state while it still exists.
    source: code hcloud_network_subnet
  - held: [hcloud_firewall, hcloud_volume, hcloud_floating_ip, hcloud_network]
    effect: detached
    source: inferred from code hcloud_firewall

  # The delete succeeds.
  - held: [hcloud_server, hcloud_ssh_key, hcloud_snapshot, hcloud_load_balancer]
    effect: soft
    source: inferred

unique:
  - types: hcloud_placement_group
    key: name
    error: uniqueness_error
    source: mysticaltech/terraform-hcloud-kube-hetzner#388
  - {types: hcloud_primary_ip, key: name, error: uniqueness_error, source: hcloud#587}
  - types: hcloud_ssh_key
    key: name|public_key
    error: uniqueness_error
    source: mysticaltech/terraform-hcloud-kube-hetzner#388
  - {types: hcloud_server, key: name, error: uniqueness_error, source: inferred}
  - {types: hcloud_volume, key: name, error: uniqueness_error, source: inferred}
  - {types: hcloud_network, key: name, error: uniqueness_error, source: inferred}
  - {types: hcloud_firewall, key: name, error: uniqueness_error, source: inferred}
  - {types: hcloud_load_balancer, key: name, error: uniqueness_error, source: inferred}
  - {types: hcloud_floating_ip, key: name, error: uniqueness_error, source: inferred}
  - types: [hcloud_managed_certificate, hcloud_uploaded_certificate, hcloud_certificate]
    key: name
    error: uniqueness_error
    source: inferred
  - {types: hcloud_network_subnet, key: network_id, overlap: ip_range, source: inferred}
  - {types: hcloud_network_route, key: [network_id, destination], source: inferred}
  - {types: hcloud_load_balancer_service, key: [load_balancer_id, listen_port], source: inferred}
  - {types: hcloud_server_network, key: [server_id, network_id|subnet_id], source: inferred}
  - {types: hcloud_volume_attachment, key: volume_id, source: inferred}
  - {types: hcloud_rdns, key: ip_address, effect: silent, source: inferred}

passing_errors:
  - in_use:
      - resource_in_use
      - certificate still in use
    source: hcloud#454, hcloud#1141
