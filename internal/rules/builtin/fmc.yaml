# Cisco Secure Firewall Management Center. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: fmc_network
    source: CiscoDevNet/terraform-provider-fmc#367

kinds:
  - id: fmc/objects
    types: fmc_*
    what: a firewall object
    effect: hard
    source: inferred from CiscoDevNet/terraform-provider-fmc#367
