# Hetzner Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [hcloud_managed_certificate, hcloud_uploaded_certificate]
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
    paths: public_net.ipv4
    effect: detached
    note: The server is powered off and on again.
    source: code hcloud_primary_ip
  - held: hcloud_network_subnet
    holders: hcloud_server_network
    paths: subnet_id
    effect: detached
    note: The delete is retried, and then the subnet is dropped from the state while it still exists.
    source: code hcloud_network_subnet

passing_errors:
  - in_use:
      - resource_in_use
      - certificate still in use
    source: hcloud#454, hcloud#1141
