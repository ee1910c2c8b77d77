# Confluent Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: confluent_network
    confidence: inferred
    source: inferred
  - held: confluent_schema
    by: subject_name
    holders: confluent_schema
    paths: schema_reference.subject_name
    confidence: inferred
    source: inferred
  - held: confluent_service_account
    effect: soft
    note: Its API keys go with it.
    source: confluentinc/terraform-provider-confluent#225, confluentinc/cli#1942
  - held: [confluent_kafka_topic, confluent_api_key]
    effect: soft
    source: inferred

unique:
  - {types: confluent_service_account, key: display_name, source: inferred}
  - {types: confluent_environment, key: display_name, source: inferred}
  - {types: confluent_kafka_topic, key: topic_name, within: kafka_cluster.id, source: inferred}
  - types: confluent_kafka_acl
    key: [principal, resource_type, resource_name, pattern_type, operation, permission]
    within: [kafka_cluster.id, host]
    effect: silent
    source: inferred
  - {types: confluent_role_binding, key: [principal, role_name, crn_pattern], source: inferred}
