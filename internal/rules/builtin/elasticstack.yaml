# Elastic Stack. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: elasticstack_elasticsearch_component_template
    by: name
    holders: elasticstack_elasticsearch_index_template
    paths: composed_of
    source: code of Elasticsearch
  - held: elasticstack_elasticsearch_index_lifecycle
    holders: [elasticstack_elasticsearch_index, elasticstack_elasticsearch_data_stream]
    confidence: inferred
    source: inferred from phillbaker/terraform-provider-elasticsearch#201
  - held: elasticstack_elasticsearch_index_template
    holders: elasticstack_elasticsearch_data_stream
    confidence: inferred
    source: inferred
  - held: elasticstack_elasticsearch_ingest_pipeline
    by: name
    holders: elasticstack_elasticsearch_index
    paths: [default_pipeline, final_pipeline]
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [
      elasticstack_elasticsearch_security_role, elasticstack_elasticsearch_security_user,
      elasticstack_elasticsearch_security_api_key, elasticstack_kibana_action_connector,
    ]
    effect: soft
    source: inferred

unique:
  - {types: [elasticstack_elasticsearch_index, elasticstack_elasticsearch_data_stream], key: name, source: inferred}

  # These are written by name, so a second create succeeds.
  - {types: elasticstack_elasticsearch_component_template, key: name, effect: silent, source: inferred}
  - {types: elasticstack_elasticsearch_index_template, key: name, effect: silent, source: inferred}
  - {types: elasticstack_elasticsearch_index_lifecycle, key: name, effect: silent, source: inferred}
  - {types: elasticstack_elasticsearch_ingest_pipeline, key: name, effect: silent, source: inferred}
  - {types: elasticstack_elasticsearch_security_role, key: name, effect: silent, source: inferred}
  - {types: elasticstack_elasticsearch_security_role_mapping, key: name, effect: silent, source: inferred}
  - {types: elasticstack_elasticsearch_security_user, key: username, effect: silent, source: inferred}

passing_errors:
  - in_use: cannot be removed as they are still in use
    source: code of Elasticsearch
