# Types: aws_cloudwatch_* aws_cloudtrail aws_scheduler_* aws_pipes_* aws_sns_* aws_sqs_* aws_swf_* aws_oam_* aws_prometheus_* aws_grafana_* aws_synthetics_* aws_budgets_* aws_ssm_* aws_config_* aws_appconfig_* aws_securityhub_* aws_cloudformation_* aws_code* aws_ses* aws_servicecatalog_* aws_iot_* aws_connect_*
# Monitoring, messages, configuration, delivery and the rest.
version: 1

holds:
  - held: aws_cloudwatch_event_rule
    by: name
    holders: aws_cloudwatch_event_target
    paths: rule
    source: API DeleteRule
  - held: [aws_cloudwatch_metric_alarm, aws_cloudwatch_composite_alarm]
    by: [id, alarm_name, arn]
    holders: aws_cloudwatch_composite_alarm
    paths: alarm_rule
    error: ValidationError
    source: aws#34807, cloud-custodian/cloud-custodian#7763
  - held: [aws_cloudwatch_metric_alarm, aws_cloudwatch_composite_alarm]
    by: [id, alarm_name, arn]
    holders: aws_cloudwatch_composite_alarm
    paths: actions_suppressor.alarm
    confidence: inferred
    error: ValidationError
    source: inferred from aws#34807
  - held: aws_cloudwatch_log_group
    by: [id, name]
    holders: [aws_cloudwatch_log_subscription_filter, aws_cloudwatch_log_metric_filter, aws_cloudwatch_log_stream]
    paths: log_group_name
    effect: detached
    note: It is deleted with its log group.
    source: inferred
  - held: [aws_cloudwatch_log_delivery_source, aws_cloudwatch_log_delivery_destination]
    by: [name, arn]
    holders: aws_cloudwatch_log_delivery
    paths: [delivery_source_name, delivery_destination_arn]
    error: ConflictException
    source: API DeleteDeliverySource, DeleteDeliveryDestination
  - held: aws_cloudwatch_event_bus
    by: [id, name, arn]
    holders: aws_cloudwatch_event_rule
    paths: event_bus_name
    source: API DeleteEventBus
  - held: aws_scheduler_schedule_group
    by: [id, name]
    holders: aws_scheduler_schedule
    paths: group_name
    effect: detached
    note: Schedules are deleted with their group.
    source: API DeleteScheduleGroup
  - held: aws_sns_topic
    by: arn
    holders: [aws_sns_topic_subscription, aws_sns_topic_policy]
    paths: "*arn"
    effect: detached
    note: It is deleted with its topic.
    source: API DeleteTopic
  - held: aws_sqs_queue
    by: [id, url]
    holders: [aws_sqs_queue_policy, aws_sqs_queue_redrive_policy, aws_sqs_queue_redrive_allow_policy]
    paths: queue_url
    effect: detached
    note: The setting is deleted with its queue.
    source: inferred
  - held: aws_oam_sink
    holders: aws_oam_link
    paths: sink_identifier
    source: API DeleteSink
  - held: aws_ssm_patch_baseline
    holders: [aws_ssm_patch_group, aws_ssm_default_patch_baseline]
    paths: baseline_id
    error: ResourceInUseException
    source: API DeletePatchBaseline
  - held: aws_config_config_rule
    by: [id, name]
    holders: aws_config_remediation_configuration
    paths: config_rule_name
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: [aws_appconfig_application, aws_appconfig_configuration_profile]
    holders: aws_appconfig_*
    confidence: inferred
    source: inferred
  - held: aws_cloudformation_stack_set
    by: [id, name]
    holders: [aws_cloudformation_stack_set_instance, aws_cloudformation_stack_instances]
    paths: stack_set_name
    error: StackSetNotEmptyException
    source: API DeleteStackSet
  - held: aws_codedeploy_deployment_config
    by: [id, deployment_config_name]
    holders: aws_codedeploy_deployment_group
    paths: deployment_config_name
    error: DeploymentConfigInUseException
    source: API DeleteDeploymentConfig
  - held: aws_codeartifact_domain
    by: domain
    holders: aws_codeartifact_repository
    paths: domain
    error: ConflictException
    source: API DeleteDomain (CodeArtifact)
  - held: aws_codeartifact_repository
    by: repository
    holders: aws_codeartifact_repository
    paths: upstream.repository_name
    confidence: inferred
    error: ConflictException
    source: inferred
  - held: aws_ses_receipt_rule_set
    by: [id, rule_set_name]
    holders: aws_ses_active_receipt_rule_set
    paths: rule_set_name
    error: CannotDelete
    source: API DeleteReceiptRuleSet
  - held: [aws_iot_policy, aws_iot_certificate]
    holders: [aws_iot_policy_attachment, aws_iot_thing_principal_attachment]
    error: DeleteConflictException
    source: API DeletePolicy, DeleteCertificate (IoT)
  - held: aws_iot_thing_type
    by: [id, name]
    holders: aws_iot_thing
    paths: thing_type_name
    source: API DeleteThingType
  # Its id is only a name, which any attribute could share by chance.
  - held: aws_cloudwatch_log_group
    by: id
    holders: aws_*
    paths: ["**.*log_group", "**.*log_group_name"]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed

  # For every other holder.
  - held: [aws_sns_topic, aws_sqs_queue]
    by: [id, arn]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: [aws_cloudwatch_log_group, aws_ssm_parameter]
    by: arn
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: [
      aws_cloudwatch_metric_alarm, aws_cloudwatch_composite_alarm, aws_cloudwatch_dashboard,
      aws_cloudwatch_log_stream, aws_cloudwatch_log_destination, aws_cloudwatch_log_metric_filter,
      aws_cloudwatch_event_connection, aws_cloudwatch_event_api_destination, aws_cloudwatch_event_archive,
      aws_cloudtrail, aws_prometheus_workspace, aws_grafana_workspace, aws_synthetics_canary,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [aws_cloudwatch_event_bus, aws_cloudwatch_event_rule, aws_scheduler_schedule, aws_pipes_pipe]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [
      aws_sns_topic_policy, aws_sns_topic_subscription, aws_sqs_queue_*policy, aws_cloudwatch_event_target,
      aws_cloudwatch_event_bus_policy, aws_cloudwatch_event_permission, aws_cloudwatch_log_resource_policy,
      aws_cloudwatch_log_subscription_filter,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature
  - held: [aws_ssm_document, aws_ssm_maintenance_window, aws_ssm_activation]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_appconfig_extension, source: API DeleteExtension}
  - held: [aws_appconfig_hosted_configuration_version, aws_appconfig_deployment_strategy]
    effect: soft
    note: What is deployed stays.
    source: inferred
  - {held: aws_securityhub_configuration_policy, source: API DeleteConfigurationPolicy}
  - {held: [aws_codeconnections_host, aws_codestarconnections_host], source: API DeleteHost}
  - held: [
      aws_codebuild_project, aws_codepipeline, aws_codecommit_repository, aws_codedeploy_app,
      aws_codedeploy_deployment_group, aws_codestarconnections_connection, aws_codeconnections_connection,
      aws_cloudformation_stack, aws_ses_domain_identity, aws_ses_email_identity, aws_ses_configuration_set,
      aws_ses_template, aws_sesv2_email_identity, aws_sesv2_configuration_set,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_ses_receipt_rule_set, effect: soft, note: What belongs to it goes with it., source: API DeleteReceiptRuleSet}
  - held: [aws_servicecatalog_portfolio, aws_servicecatalog_product, aws_servicecatalog_tag_option]
    error: ResourceInUseException
    source: API DeletePortfolio, DeleteProduct, DeleteTagOption
  - held: [
      aws_connect_queue, aws_connect_routing_profile, aws_connect_security_profile, aws_connect_user_hierarchy_group,
    ]
    error: ResourceInUseException
    source: API DeleteQueue, DeleteRoutingProfile, DeleteSecurityProfile, DeleteUserHierarchyGroup
  - {held: [aws_connect_hours_of_operation, aws_connect_contact_flow], confidence: inferred, source: inferred}

unique:
  - types: aws_cloudwatch_log_group
    key: name
    prefix: name_prefix
    prefix_max: 483
    error: ResourceAlreadyExistsException
    source: API CreateLogGroup
  - {types: aws_ssm_parameter, key: name, silent_if: overwrite, error: ParameterAlreadyExists, source: API PutParameter}
  - types: aws_cloudwatch_event_rule
    key: name
    within: event_bus_name
    effect: silent
    prefix: name_prefix
    prefix_max: 38
    source: API PutRule overwrites
  - {types: aws_sns_topic, key: name, effect: silent, prefix: name_prefix, prefix_max: 225, prefix_strip: ".fifo", source: API CreateTopic}
  - types: aws_sqs_queue
    key: name
    effect: silent
    prefix: name_prefix
    prefix_max: 49
    prefix_strip: ".fifo"
    note: A queue with other settings is refused, and a deleted name is blocked for 60 seconds.
    source: API CreateQueue
  - {types: [aws_cloudwatch_metric_alarm, aws_cloudwatch_composite_alarm], key: alarm_name, effect: silent, source: API PutMetricAlarm}
  - {types: aws_cloudwatch_dashboard, key: dashboard_name, effect: silent, source: API PutDashboard}
  - {types: aws_cloudwatch_metric_stream, key: name, effect: silent, prefix: name_prefix, prefix_max: 229, source: API PutMetricStream}
  - {types: aws_cloudwatch_log_stream, key: [log_group_name, name], error: ResourceAlreadyExistsException, source: API CreateLogStream}
  - {types: aws_cloudwatch_log_metric_filter, key: [log_group_name, name], effect: silent, source: API PutMetricFilter}
  - {types: aws_cloudwatch_log_subscription_filter, key: [log_group_name, name], effect: silent, source: API PutSubscriptionFilter}
  - {types: aws_cloudwatch_log_resource_policy, key: policy_name, effect: silent, source: API PutResourcePolicy}
  - {types: aws_cloudwatch_log_destination, key: name, effect: silent, source: API PutDestination}
  - {types: aws_cloudwatch_log_delivery_source, key: name, effect: silent, source: API PutDeliverySource}
  - {types: aws_cloudwatch_log_delivery_destination, key: name, effect: silent, source: API PutDeliveryDestination}
  - {types: aws_cloudwatch_event_target, key: [rule, target_id], within: event_bus_name, effect: silent, source: API PutTargets}
  - {types: aws_cloudwatch_event_bus, key: name, error: ResourceAlreadyExistsException, source: API CreateEventBus}
  - {types: aws_cloudwatch_event_connection, key: name, error: ResourceAlreadyExistsException, source: API CreateConnection}
  - {types: aws_cloudwatch_event_api_destination, key: name, error: ResourceAlreadyExistsException, source: API CreateApiDestination}
  - {types: aws_cloudwatch_event_archive, key: name, error: ResourceAlreadyExistsException, source: API CreateArchive}
  - {types: aws_scheduler_schedule, key: name, within: group_name, prefix: name_prefix, prefix_max: 38, source: inferred}
  - {types: aws_scheduler_schedule_group, key: name, prefix: name_prefix, prefix_max: 38, source: inferred}
  - {types: aws_pipes_pipe, key: name, prefix: name_prefix, prefix_max: 38, source: inferred}
  - {types: aws_sns_topic_subscription, key: [topic_arn, protocol, endpoint], effect: silent, source: inferred}
  - {types: aws_sns_topic_policy, key: arn, effect: silent, source: inferred}
  - {types: aws_sqs_queue_policy, key: queue_url, effect: silent, source: inferred}
  - {types: aws_sqs_queue_redrive_policy, key: queue_url, effect: silent, source: inferred}
  - {types: aws_cloudtrail, key: name, error: TrailAlreadyExistsException, source: API CreateTrail}
  - {types: aws_synthetics_canary, key: name, source: inferred}
  - types: aws_budgets_budget
    key: name
    within: account_id
    prefix: name_prefix
    prefix_max: 74
    error: DuplicateRecordException
    source: API CreateBudget
  - {types: aws_ssm_document, key: name, error: DocumentAlreadyExists, source: API CreateDocument}
  - {types: aws_config_config_rule, key: name, effect: silent, source: API PutConfigRule}
  - {types: aws_config_conformance_pack, key: name, effect: silent, source: API PutConformancePack}
  - {types: aws_cloudformation_stack, key: name, error: AlreadyExistsException, source: API CreateStack}
  - {types: aws_cloudformation_stack_set, key: name, error: NameAlreadyExistsException, source: API CreateStackSet}
  - {types: aws_codebuild_project, key: name, error: ResourceAlreadyExistsException, source: API CreateProject}
  - {types: aws_codepipeline, key: name, error: PipelineNameInUseException, source: API CreatePipeline}
  - {types: aws_codecommit_repository, key: repository_name, error: RepositoryNameExistsException, source: API CreateRepository}
  - {types: aws_codedeploy_app, key: name, error: ApplicationAlreadyExistsException, source: API CreateApplication}
  - types: aws_codedeploy_deployment_group
    key: [app_name, deployment_group_name]
    error: DeploymentGroupAlreadyExistsException
    source: API CreateDeploymentGroup
  - types: aws_codedeploy_deployment_config
    key: deployment_config_name
    error: DeploymentConfigAlreadyExistsException
    source: API CreateDeploymentConfig
  - {types: aws_ses_domain_identity, key: domain, fold: true, effect: silent, source: inferred}
  - {types: aws_ses_configuration_set, key: name, error: ConfigurationSetAlreadyExists, source: API CreateConfigurationSet}
  - {types: aws_sesv2_configuration_set, key: configuration_set_name, error: AlreadyExistsException, source: API CreateConfigurationSet}
  - {types: aws_ses_receipt_rule_set, key: rule_set_name, error: AlreadyExists, source: API CreateReceiptRuleSet}
  - {types: aws_ses_receipt_rule, key: [rule_set_name, name], error: AlreadyExists, source: API CreateReceiptRule}
  - {types: aws_ses_template, key: name, error: AlreadyExists, source: API CreateTemplate}
  - {types: aws_iot_policy, key: name, error: ResourceAlreadyExistsException, source: API CreatePolicy}
  - types: [
      aws_ssm_association, aws_ssm_maintenance_window, aws_ssm_patch_baseline, aws_ssm_activation,
      aws_appconfig_deployment_strategy,
    ]
    effect: none
    source: inferred
  - types: aws_swf_domain
    key: name
    prefix: name_prefix
    reserved: for good, as a domain is only deprecated
    error: DomainAlreadyExistsFault
    source: API RegisterDomain, DeprecateDomain
