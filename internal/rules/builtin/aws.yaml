# Amazon Web Services: what holds for all its services, whose own rules are in aws/.
# docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: aws_*
    scope: region
    place_from: arn
    place_pattern: '^arn:[^:]*:[^:]*:(?P<region>[^:]*):(?P<account>[^:]*):'
    source: by nature

text: [
  input_transformer, input_template, request_templates, response_templates,
  request_template, response_template, default_arguments, buildspec,
]

kinds:
  - id: aws/watchers
    types: [
      aws_cloudwatch_metric_alarm, aws_cloudwatch_dashboard, aws_cloudwatch_query_definition, aws_cloudwatch_event_rule,
      aws_cloudwatch_event_target, aws_scheduler_schedule, aws_route53_record, aws_route53_health_check, aws_ssm_parameter,
      aws_ssm_association, aws_secretsmanager_secret_version, aws_s3_object, aws_s3_bucket_object, aws_ec2_tag,
      aws_flow_log, aws_backup_selection, aws_budgets_budget, aws_shield_protection, aws_lambda_permission,
      aws_lambda_invocation, aws_iam_policy, aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy,
      aws_s3_bucket_policy, aws_sns_topic_policy, aws_sqs_queue_policy, aws_ecs_task_definition,
      aws_batch_job_definition, aws_launch_template, aws_launch_configuration, aws_sfn_state_machine,
    ]
    what: a watcher, a stored value or a template
    observer: true
    source: inferred

delete_flags:
  - types: aws_cloudfront_distribution
    when: {retain_on_delete: true}
    effect: kept
    note: It is only disabled, and keeps its aliases.
    source: inferred
  - types: aws_cloudformation_stack_set_instance
    when: {retain_stack: true}
    effect: kept
    source: inferred
  - types: aws_cloudformation_stack_instances
    when: {retain_stacks: true}
    effect: kept
    source: inferred
  - types: aws_organizations_account
    when: {close_on_deletion: false}
    effect: kept
    note: The account only leaves the organization.
    source: inferred
  - types: aws_vpc_ipam
    when: {cascade: true}
    effect: detached
    source: inferred

holds:
  - held: aws_*
    holders: aws_cloudwatch_metric_alarm
    paths: [dimensions, metric_query.metric.dimensions]
    effect: none
    note: A dimension is a label, and many types can share its value.
    source: unconfirmed
  - {held: aws_default_*, effect: none, note: "The delete only removes it from the state, by default.", source: unconfirmed}

passing_errors:
  # ResourceInUse needs its colon, since DynamoDB reports a duplicate table as ResourceInUseException.
  - in_use:
      - DependencyViolation
      - "ResourceInUse:"
      - "ResourceInUseException: Certificate"
      - DeleteConflict
      - InvalidIPAddress.InUse
      - TrustStoreInUse
      - InvalidDBParameterGroupState
      - InvalidOptionGroupStateFault
      - InvalidDBSubnetGroupStateFault
      - InvalidCacheParameterGroupState
      - CacheSubnetGroupInUse
      - WAFAssociatedItemException
      - CachePolicyInUse
      - OriginRequestPolicyInUse
      - ResponseHeadersPolicyInUse
      - FunctionInUse
      - OriginAccessControlInUse
      - CloudFrontOriginAccessIdentityInUse
      - PublicKeyInUse
      - RealtimeLogConfigInUse
      - CannotDeleteEntityWhileInUse
      - ClusterContainsServicesException
      - found existing JobQueue relationship
      - FileSystemInUse
      - PolicyInUseException
      - ResourceDependencyException
      - ClusterContainsContainerInstancesException
    source: the holds in aws/
  - not_visible:
      - InvalidGroup.NotFound
      - InvalidSubnetID.NotFound
      - InvalidRouteTableID.NotFound
      - InvalidAllocationID.NotFound
      - TargetGroupNotFound
      - CertificateNotFound
      - Invalid IAM Instance Profile
      - cannot be assumed by Lambda
    source: unconfirmed
