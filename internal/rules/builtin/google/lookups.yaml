# Types: google_compute_subnetwork google_compute_network
# What --live asks.
version: 1

lookups:
  - id: google/addresses-in-subnetwork
    types: google_compute_subnetwork
    what: address
    data: google_compute_addresses
    arguments: filter = "subnetwork eq .*/subnetworks/{name}"
    same: [project, region]
    results: addresses
    name: self_link
    description: description
    owners:
      - types: google_compute_address
        when: {self_link: "{self_link}"}
    source: inferred
  - id: google/forwarding-rules-in-subnetwork
    types: google_compute_subnetwork
    what: forwarding rule
    data: google_compute_forwarding_rules
    same: [project, region]
    results: rules
    where: {subnetwork: "{self_link}"}
    name: self_link
    description: description
    owners:
      - types: google_compute_forwarding_rule
        when: {self_link: "{self_link}"}
    source: inferred
  - id: google/subnetworks-in-network
    types: google_compute_network
    what: subnetwork
    unless: auto_create_subnetworks
    data: google_compute_network
    arguments: name = "{name}"
    same: project
    results: subnetworks_self_links
    owners:
      - types: google_compute_subnetwork
        when: {id: "{self_link}"}
    source: inferred
