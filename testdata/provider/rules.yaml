# What the toy cloud refuses. The end-to-end tests pass this file with --rules.
version: 1

holds:
  - held: toy_group
    holders: toy_server
    paths: [group_ids, port.group_id]
    error: DependencyViolation
    source: cloud.go
  - held: toy_group
    holders: toy_group
    paths: peer_ids
    error: DependencyViolation
    source: cloud.go
  - held: toy_group
    holders: toy_rule
    paths: group_id
    effect: soft
    note: The rule is deleted with its group.
    source: cloud.go

unique:
  - types: toy_group
    key: name
    prefix: name_prefix
    error: AlreadyExists
    source: cloud.go

# A rule has no protocol and no peer, so their defaults always count.
permissions:
  - types: toy_rule
    direction: ingress
    group: group_id
    protocol: protocol
    ports: port
    peers: peer
    when: {port: "*"}
    defaults: {protocol: tcp, peer: "*"}
    source: traffic.go

travel:
  - groups: toy_group
    rules: toy_rule
    paths: group_id
    source: cloud.go

outside:
  - types: toy_group
    lookup: toyctl holders {id}
    source: faults.go

passing_errors:
  - in_use: [is still in use]
    source: cloud.go

lookups:
  - types: toy_group
    what: holder
    data: toy_holders
    arguments: id = "{id}"
    results: holders
    description: name
    owners:
      - types: toy_*
        when: {id: "{id}"}
    source: holders.go

stand_ins:
  - types: toy_group
    source: cloud.go
