# F5 Distributed Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: volterra_origin_pool
    source: volterraedge/terraform-provider-volterra#270

kinds:
  - id: volterra/objects
    types: volterra_*
    what: an F5 Distributed Cloud object
    effect: hard
    names: unique
    source: inferred from volterraedge/terraform-provider-volterra#270
