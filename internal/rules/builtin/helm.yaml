# Helm. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: helm_*
    scope: namespace
    source: by nature

holds:
  # A chart's values only mention things, as an environment does.
  - held: "*"
    holders: helm_release
    paths: [values, set*, metadata, manifest, resources]
    effect: none
    source: by nature
  - held: helm_release
    effect: soft
    note: What uses its services or custom resources stops working.
    source: inferred

unique:
  - types: helm_release
    key: name
    within: namespace
    silent_if: upgrade_install
    error: cannot re-use a name
    source: hashicorp/terraform-provider-helm#425
