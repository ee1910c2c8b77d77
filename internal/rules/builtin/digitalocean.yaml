# DigitalOcean. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: digitalocean_certificate
    by: [id, name, uuid]
    holders: digitalocean_loadbalancer
    paths: [forwarding_rule.certificate_name, forwarding_rule.certificate_id]
    twins: true
    error: 403 Forbidden
    source: code digitalocean_certificate
  - held: digitalocean_certificate
    by: name
    holders: digitalocean_loadbalancer
    paths: domains.certificate_name
    confidence: inferred
    source: inferred
  - held: digitalocean_certificate
    by: [id, name, uuid]
    holders: digitalocean_cdn
    paths: [certificate_name, certificate_id]
    twins: true
    confidence: inferred
    source: inferred
  - held: digitalocean_vpc
    error: Can not delete VPC with members
    source: digitalocean/terraform-provider-digitalocean#1368, digitalocean/terraform-provider-digitalocean#488
  - held: digitalocean_volume
    holders: digitalocean_droplet
    paths: volume_ids
    confidence: inferred
    source: inferred from digitalocean/terraform-provider-digitalocean#19
  - held: digitalocean_volume
    holders: digitalocean_volume_attachment
    paths: volume_id
    confidence: inferred
    source: inferred from digitalocean/terraform-provider-digitalocean#19

  # The delete succeeds.
  - held: digitalocean_project
    effect: detached
    note: Its resources move to the default project.
    source: code digitalocean_project
  - held: [digitalocean_reserved_ip, digitalocean_floating_ip]
    effect: detached
    note: The droplet loses the address.
    source: inferred
  - held: [
      digitalocean_droplet, digitalocean_ssh_key, digitalocean_tag, digitalocean_firewall, digitalocean_loadbalancer,
      digitalocean_kubernetes_cluster, digitalocean_database_cluster, digitalocean_database_user,
      digitalocean_database_db, digitalocean_custom_image, digitalocean_droplet_snapshot, digitalocean_volume_snapshot,
      digitalocean_app,
    ]
    effect: soft
    source: inferred

kinds:
  - id: digitalocean/watchers
    types: [
      digitalocean_record, digitalocean_firewall, digitalocean_database_firewall, digitalocean_project,
      digitalocean_project_resources, digitalocean_monitor_alert, digitalocean_uptime_*,
    ]
    what: a record, a firewall or a list of resources
    observer: true
    source: by nature
  - id: digitalocean/vpc
    types: digitalocean_vpc
    what: a VPC
    exclusive_range: true
    source: inferred

unique:
  - {types: digitalocean_certificate, key: name, source: code digitalocean_certificate}
  - {types: digitalocean_vpc, key: name, source: inferred}
  - {types: digitalocean_project, key: name, source: inferred}
  - {types: digitalocean_database_cluster, key: name, source: inferred}
  - {types: digitalocean_container_registry, key: name, source: inferred}
  - {types: digitalocean_tag, key: name, source: inferred}
  - {types: digitalocean_app, key: spec.name, source: inferred}
  - {types: digitalocean_domain, key: name, fold: true, worldwide: true, source: inferred}
  - {types: digitalocean_volume, key: name, within: region, source: inferred}
  - {types: digitalocean_spaces_bucket, key: name, within: region, source: inferred}
  - {types: digitalocean_ssh_key, key: public_key, source: inferred}
  - {types: digitalocean_database_db, key: name, within: cluster_id, source: inferred}
  - {types: digitalocean_database_user, key: name, within: cluster_id, source: inferred}
  - {types: digitalocean_database_connection_pool, key: name, within: cluster_id, source: inferred}
  - {types: digitalocean_database_replica, key: name, within: cluster_id, source: inferred}
  - {types: digitalocean_record, key: [domain, type, name, value], fold: true, source: inferred}
  - {types: digitalocean_database_firewall, key: cluster_id, effect: silent, source: inferred}
  - {types: digitalocean_spaces_bucket_object, key: [bucket, key], within: region, effect: silent, source: inferred}
  - {types: [digitalocean_droplet, digitalocean_droplet_snapshot], effect: none, source: inferred}

inline:
  - parents: digitalocean_droplet
    attribute: volume_ids
    children: digitalocean_volume_attachment
    link: droplet_id
    source: inferred
  - parents: digitalocean_project
    attribute: resources
    children: digitalocean_project_resources
    link: project
    source: inferred

passing_errors:
  - in_use:
      - Make sure the certificate is not in use
      - being used by one or more load balancers
      - cannot delete a project with resources
      - Can not delete VPC with members
    source: code digitalocean_certificate, code digitalocean_project, pulumi/pulumi-digitalocean#753

versioned:
  - names: [
      digitalocean_app, digitalocean_cdn.certificate_name, digitalocean_certificate.uuid, digitalocean_custom_image,
      digitalocean_loadbalancer.domains.certificate_name, digitalocean_loadbalancer.forwarding_rule.certificate_name,
      digitalocean_monitor_alert, digitalocean_reserved_ip, digitalocean_uptime_*,
    ]
    versions: later than 1.20.0
    source: schema of 2.71.0
