# Types: aws_msk* aws_mq_* aws_opensearch* aws_elasticsearch_* aws_emr_* aws_kinesis_* aws_glue_* aws_athena_* aws_quicksight_* aws_sagemaker_* aws_bedrock* aws_lex_*
# Streams, search, data catalogues and machine learning.
version: 1

holds:
  - held: aws_msk_configuration
    holders: aws_msk_cluster
    paths: configuration_info.arn
    confidence: inferred
    error: BadRequestException
    source: inferred
  - held: aws_sagemaker_endpoint_configuration
    by: [id, name]
    holders: aws_sagemaker_endpoint
    paths: endpoint_config_name
    error: ValidationException
    note: The delete itself passes, but the endpoint then cannot be updated.
    source: API DeleteEndpointConfig, aws#40048, tf#22411
  - held: aws_bedrockagent_knowledge_base
    holders: aws_bedrockagent_agent_knowledge_base_association
    paths: knowledge_base_id
    confidence: inferred
    source: inferred from API DeleteKnowledgeBase

  # For every other holder.
  - held: [
      aws_mskconnect_custom_plugin, aws_mskconnect_worker_configuration, aws_mq_configuration, aws_opensearch_package,
      aws_opensearchserverless_security_policy, aws_emr_security_configuration,
    ]
    confidence: inferred
    source: inferred
  - held: [
      aws_msk_cluster, aws_msk_serverless_cluster, aws_mq_broker, aws_opensearch_domain, aws_elasticsearch_domain,
      aws_opensearchserverless_collection, aws_emr_cluster, aws_kinesis_stream, aws_kinesis_firehose_delivery_stream,
      aws_glue_job, aws_glue_crawler, aws_glue_connection, aws_glue_catalog_table, aws_glue_workflow,
      aws_glue_trigger, aws_glue_security_configuration, aws_glue_classifier, aws_athena_workgroup,
      aws_athena_database,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [aws_glue_catalog_database, aws_glue_registry]
    effect: soft
    note: What belongs to it goes with it.
    source: API DeleteDatabase, DeleteRegistry (Glue)
  - {held: aws_quicksight_data_source, effect: soft, note: The data sets that use it break., source: API DeleteDataSource (QuickSight)}
  - held: [
      aws_sagemaker_model, aws_sagemaker_endpoint, aws_sagemaker_notebook_instance_lifecycle_configuration,
      aws_sagemaker_code_repository,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [aws_sagemaker_studio_lifecycle_config, aws_sagemaker_domain, aws_sagemaker_user_profile, aws_sagemaker_space]
    error: ResourceInUse
    source: API DeleteStudioLifecycleConfig, DeleteDomain, DeleteUserProfile, DeleteSpace
  - held: [aws_lex_intent, aws_lex_slot_type, aws_lex_bot]
    error: ResourceInUseException
    source: API DeleteIntent, DeleteSlotType, DeleteBot

unique:
  - {types: aws_msk_cluster, key: cluster_name, source: inferred}
  - {types: aws_msk_configuration, key: name, error: ConflictException, source: aws#8898}
  - {types: aws_mskconnect_custom_plugin, key: name, source: inferred}
  - {types: aws_mskconnect_worker_configuration, key: name, source: inferred}
  - {types: aws_mskconnect_connector, key: name, source: inferred}
  - {types: aws_mq_broker, key: broker_name, source: API CreateBroker}
  - types: [aws_opensearch_domain, aws_elasticsearch_domain]
    key: domain_name
    error: ResourceAlreadyExistsException
    source: API CreateDomain
  - {types: aws_opensearchserverless_collection, key: name, source: inferred}
  - {types: aws_opensearchserverless_security_policy, key: [name, type], source: inferred}
  - {types: aws_opensearchserverless_access_policy, key: [name, type], source: inferred}
  - {types: aws_emr_security_configuration, key: name, prefix: name_prefix, source: inferred}
  - {types: aws_kinesis_stream, key: name, error: ResourceInUseException, source: API CreateStream}
  - {types: aws_kinesis_firehose_delivery_stream, key: name, error: ResourceInUseException, source: API CreateDeliveryStream}
  - {types: aws_glue_catalog_database, key: name, within: catalog_id, error: AlreadyExistsException, source: API CreateDatabase}
  - {types: aws_glue_catalog_table, key: [database_name, name], within: catalog_id, error: AlreadyExistsException, source: API CreateTable}
  - {types: aws_glue_job, key: name, error: AlreadyExistsException, source: API CreateJob}
  - {types: aws_glue_crawler, key: name, error: AlreadyExistsException, source: API CreateCrawler}
  - {types: aws_glue_connection, key: name, within: catalog_id, error: AlreadyExistsException, source: API CreateConnection}
  - {types: aws_glue_trigger, key: name, error: AlreadyExistsException, source: API CreateTrigger}
  - {types: aws_athena_workgroup, key: name, source: inferred}
  - {types: aws_sagemaker_model, key: name, source: inferred}
  - {types: aws_sagemaker_endpoint, key: name, source: API CreateEndpoint}
  - types: aws_sagemaker_endpoint_configuration
    key: name
    prefix: name_prefix
    prefix_max: 37
    source: philschmid/terraform-aws-sagemaker-huggingface#6
  - {types: aws_sagemaker_studio_lifecycle_config, key: studio_lifecycle_config_name, source: API CreateStudioLifecycleConfig}
  - {types: [aws_mq_configuration, aws_emr_cluster, aws_athena_named_query], effect: none, source: inferred}
