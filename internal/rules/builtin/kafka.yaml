# Apache Kafka. docs/rules.md explains the format and the source marks.
version: 1

kinds:
  - id: kafka/others
    types: kafka_*
    what: a Kafka object that others only name
    effect: soft
    source: inferred

unique:
  - {types: kafka_topic, key: name, source: inferred}
  - types: kafka_acl
    key: [acl_principal, resource_type, resource_name, acl_operation, acl_permission_type]
    within: [acl_host, resource_pattern_type_filter]
    effect: silent
    source: inferred
  - {types: kafka_user_scram_credential, key: [username, scram_mechanism], effect: silent, source: inferred}
