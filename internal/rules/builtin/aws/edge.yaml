# Types: aws_cloudfront_* aws_waf* aws_route53*
# CloudFront, WAF and Route 53.
version: 1

holds:
  - held: aws_wafv2_ip_set
    by: arn
    holders: aws_wafv2_web_acl
    paths: [rule.**.ip_set_reference_statement.arn, rule_json]
    error: WAFAssociatedItemException
    source: aws#17601
  - held: aws_wafv2_ip_set
    by: arn
    holders: aws_wafv2_rule_group
    paths: [rule.**.ip_set_reference_statement.arn, rules_json]
    error: WAFAssociatedItemException
    source: aws#17601
  - held: aws_wafv2_regex_pattern_set
    by: arn
    holders: aws_wafv2_web_acl
    paths: [rule.**.regex_pattern_set_reference_statement.arn, rule_json]
    error: WAFAssociatedItemException
    source: API DeleteRegexPatternSet
  - held: aws_wafv2_regex_pattern_set
    by: arn
    holders: aws_wafv2_rule_group
    paths: [rule.**.regex_pattern_set_reference_statement.arn, rules_json]
    error: WAFAssociatedItemException
    source: API DeleteRegexPatternSet
  - held: aws_wafv2_rule_group
    by: arn
    holders: aws_wafv2_web_acl
    paths: [rule.**.rule_group_reference_statement.arn, rule_json]
    error: WAFAssociatedItemException
    source: aws#28331, aws#46682
  - held: aws_wafv2_rule_group
    by: arn
    holders: aws_wafv2_web_acl_rule
    paths: statement.rule_group_reference_statement.arn
    error: WAFAssociatedItemException
    source: aws#28331, aws#46682
  - held: aws_wafv2_rule_group
    by: arn
    holders: aws_wafv2_web_acl_rule_group_association
    paths: rule_group_reference.arn
    error: WAFAssociatedItemException
    source: aws#28331, aws#46682
  - held: aws_wafv2_web_acl
    by: arn
    holders: aws_cloudfront_distribution
    paths: web_acl_id
    error: WAFAssociatedItemException
    source: API DeleteWebACL
  - held: aws_wafv2_web_acl
    by: arn
    holders: aws_wafv2_web_acl_association
    paths: web_acl_arn
    error: WAFAssociatedItemException
    source: API DeleteWebACL
  - held: aws_cloudfront_cache_policy
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.cache_policy_id"
    error: CachePolicyInUse
    source: aws#33047, aws#21730
  - held: aws_cloudfront_origin_request_policy
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.origin_request_policy_id"
    error: OriginRequestPolicyInUse
    source: aws#33047, aws#21730
  - held: aws_cloudfront_response_headers_policy
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.response_headers_policy_id"
    error: ResponseHeadersPolicyInUse
    source: aws#33047, aws#21730
  - held: aws_cloudfront_function
    by: arn
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.function_association.function_arn"
    error: FunctionInUse
    source: aws#25249, aws#21730
  - held: aws_cloudfront_origin_access_control
    holders: aws_cloudfront_distribution
    paths: origin.origin_access_control_id
    error: OriginAccessControlInUse
    source: aws#28595
  - held: aws_cloudfront_origin_access_identity
    by: cloudfront_access_identity_path
    holders: aws_cloudfront_distribution
    paths: origin.s3_origin_config.origin_access_identity
    error: CloudFrontOriginAccessIdentityInUse
    source: API DeleteCloudFrontOriginAccessIdentity
  - held: aws_cloudfront_key_group
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.trusted_key_groups"
    error: ResourceInUse
    source: API DeleteKeyGroup
  - held: aws_cloudfront_public_key
    holders: aws_cloudfront_key_group
    paths: items
    error: PublicKeyInUse
    source: API DeletePublicKey
  - held: aws_cloudfront_realtime_log_config
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.realtime_log_config_arn"
    error: RealtimeLogConfigInUse
    source: API DeleteRealtimeLogConfig
  - held: aws_cloudfront_vpc_origin
    holders: aws_cloudfront_distribution
    paths: origin.vpc_origin_config.vpc_origin_id
    error: CannotDeleteEntityWhileInUse
    source: API DeleteVpcOrigin
  - held: aws_cloudfront_distribution
    by: domain_name
    holders: aws_route53_record
    paths: [alias.name, records]
    effect: soft
    note: The record points at nothing.
    source: unconfirmed
  - held: aws_route53_health_check
    holders: aws_route53_record
    paths: health_check_id
    effect: soft
    note: Failover becomes unpredictable.
    source: API DeleteHealthCheck
  - held: aws_wafv2_web_acl
    by: arn
    holders: aws_wafv2_web_acl_logging_configuration
    paths: resource_arn
    effect: soft
    note: The logging is deleted with its web ACL.
    source: inferred
  - held: [
      aws_cloudfront_*_policy, aws_cloudfront_function, aws_cloudfront_origin_access_control,
      aws_cloudfront_key_group, aws_cloudfront_vpc_origin, aws_cloudfront_realtime_log_config,
    ]
    holders: aws_cloudfront_multitenant_distribution
    confidence: inferred
    source: inferred from aws#21730
  - held: aws_cloudfront_continuous_deployment_policy
    holders: aws_cloudfront_distribution
    paths: continuous_deployment_policy_id
    error: ContinuousDeploymentPolicyInUse
    source: API DeleteContinuousDeploymentPolicy
  - held: aws_cloudfront_key_value_store
    by: arn
    holders: aws_cloudfront_function
    paths: key_value_store_associations
    error: CannotDeleteEntityWhileInUse
    source: API DeleteKeyValueStore
  - held: aws_cloudfront_origin_access_identity
    by: iam_arn
    holders: aws_s3_bucket_policy
    paths: policy
    effect: soft
    note: A bucket policy does not hold the identity.
    source: inferred
  - held: aws_route53_zone
    by: [id, zone_id]
    holders: aws_route53_record
    paths: zone_id
    unless: force_destroy
    error: HostedZoneNotEmpty
    source: API DeleteHostedZone
  - held: aws_route53_health_check
    holders: aws_route53_health_check
    paths: child_healthchecks
    error: InvalidInput
    source: tf#22171
  - held: aws_route53_delegation_set
    holders: aws_route53_zone
    paths: delegation_set_id
    error: DelegationSetInUse
    source: API DeleteReusableDelegationSet
  - held: aws_route53_resolver_endpoint
    holders: aws_route53_resolver_rule
    paths: resolver_endpoint_id
    error: InvalidRequestException
    source: rebuy-de/aws-nuke#586
  - held: aws_route53_resolver_rule
    holders: aws_route53_resolver_rule_association
    paths: resolver_rule_id
    error: ResourceInUseException
    source: API DeleteResolverRule
  - held: aws_route53_resolver_query_log_config
    holders: aws_route53_resolver_query_log_config_association
    paths: resolver_query_log_config_id
    source: API DeleteResolverQueryLogConfig
  - held: [aws_wafv2_ip_set, aws_wafv2_regex_pattern_set]
    by: arn
    holders: aws_wafv2_web_acl_rule
    paths: statement.**.*_set_reference_statement.arn
    error: WAFAssociatedItemException
    source: API DeleteIPSet, DeleteRegexPatternSet

  # For every other holder.
  - held: [aws_wafv2_ip_set, aws_wafv2_regex_pattern_set, aws_wafv2_rule_group]
    error: WAFAssociatedItemException
    source: API DeleteIPSet, DeleteRegexPatternSet, DeleteRuleGroup
  - {held: aws_wafv2_web_acl, error: WAFAssociatedItemException, source: API DeleteWebACL}
  - held: [
      aws_waf_*_set, aws_waf_ipset, aws_waf_rule, aws_waf_rate_based_rule, aws_waf_rule_group, aws_wafregional_*_set,
      aws_wafregional_ipset, aws_wafregional_rule, aws_wafregional_rate_based_rule, aws_wafregional_rule_group,
    ]
    error: WAFReferencedItemException
    source: API DeleteByteMatchSet, DeleteIPSet, DeleteRule, DeleteRuleGroup (WAF Classic)
  - {held: [aws_waf_web_acl, aws_wafregional_web_acl], confidence: inferred, error: WAFReferencedItemException, source: inferred}
  - held: [
      aws_cloudfront_field_level_encryption_config, aws_cloudfront_field_level_encryption_profile,
      aws_cloudfront_public_key,
    ]
    source: API DeleteFieldLevelEncryptionConfig, DeleteFieldLevelEncryptionProfile, DeletePublicKey
  - {held: aws_cloudfront_distribution, effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - {held: [aws_route53_zone, aws_route53_record], effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - {held: aws_route53_health_check, effect: soft, note: Whatever uses the reference fails from then on., source: API DeleteHealthCheck}
  - {held: aws_route53_resolver_endpoint, effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - held: [aws_route53_resolver_firewall_domain_list, aws_route53_resolver_firewall_rule_group]
    confidence: inferred
    error: ConflictException
    source: inferred
  - held: [aws_route53_traffic_policy, aws_route53_cidr_collection, aws_route53profiles_profile]
    source: API DeleteTrafficPolicy, DeleteCidrCollection, DeleteProfile

unique:
  - types: aws_route53_record
    key: [zone_id, name, type]
    within: set_identifier
    fold: true
    worldwide: true
    silent_if: allow_overwrite
    error: InvalidChangeBatch
    source: aws#6761, aws#7918
  - {types: aws_route53_record, key: [zone_id, name], alone_if: {type: CNAME}, fold: true, worldwide: true, error: InvalidChangeBatch, source: tf#6679}
  - {types: aws_cloudfront_cache_policy, key: name, error: CachePolicyAlreadyExists, source: API CreateCachePolicy}
  - {types: aws_cloudfront_origin_request_policy, key: name, error: OriginRequestPolicyAlreadyExists, source: API CreateOriginRequestPolicy}
  - types: aws_cloudfront_response_headers_policy
    key: name
    error: ResponseHeadersPolicyAlreadyExists
    source: API CreateResponseHeadersPolicy
  - {types: aws_cloudfront_function, key: name, error: FunctionAlreadyExists, source: API CreateFunction}
  - {types: aws_cloudfront_origin_access_control, key: name, error: OriginAccessControlAlreadyExists, source: API CreateOriginAccessControl}
  - {types: aws_cloudfront_distribution, key: aliases, worldwide: true, error: CNAMEAlreadyExists, source: API CreateDistribution}
  - types: aws_wafv2_ip_set
    key: name
    within: scope
    prefix: name_prefix
    prefix_max: 102
    error: WAFDuplicateItemException
    source: API CreateIPSet
  - types: aws_wafv2_web_acl
    key: name
    within: scope
    prefix: name_prefix
    prefix_max: 102
    error: WAFDuplicateItemException
    source: API CreateWebACL
  - types: aws_wafv2_rule_group
    key: name
    within: scope
    prefix: name_prefix
    prefix_max: 102
    error: WAFDuplicateItemException
    source: API CreateIPSet, CreateWebACL
  - types: aws_wafv2_regex_pattern_set
    key: name
    within: scope
    prefix: name_prefix
    prefix_max: 102
    error: WAFDuplicateItemException
    source: API CreateRegexPatternSet
  - {types: aws_wafv2_web_acl_association, key: resource_arn, effect: silent, source: inferred}
  - {types: aws_wafv2_web_acl_logging_configuration, key: resource_arn, effect: silent, source: inferred}
  - {types: aws_cloudfront_key_group, key: name, error: KeyGroupAlreadyExists, source: API CreateKeyGroup}
  - types: aws_cloudfront_public_key
    key: name
    prefix: name_prefix
    prefix_max: 102
    error: PublicKeyAlreadyExists
    source: API CreatePublicKey
  - {types: aws_cloudfront_key_value_store, key: name, error: EntityAlreadyExists, source: API CreateKeyValueStore}
  - {types: aws_cloudfront_realtime_log_config, key: name, error: RealtimeLogConfigAlreadyExists, source: API CreateRealtimeLogConfig}
  - types: aws_cloudfront_field_level_encryption_profile
    key: name
    error: FieldLevelEncryptionProfileAlreadyExists
    source: API CreateFieldLevelEncryptionProfile
  - {types: aws_cloudfront_vpc_origin, key: vpc_origin_endpoint_config.name, error: EntityAlreadyExists, source: API CreateVpcOrigin}
  - {types: aws_route53_zone_association, key: [zone_id, vpc_id], source: inferred}
  - {types: aws_route53_key_signing_key, key: [hosted_zone_id, name], error: KeySigningKeyAlreadyExists, source: API CreateKeySigningKey}
  - {types: aws_route53_traffic_policy, key: name, error: TrafficPolicyAlreadyExists, source: API CreateTrafficPolicy}
  - types: aws_route53_resolver_rule_association
    key: [resolver_rule_id, vpc_id]
    error: ResourceExistsException
    source: API AssociateResolverRule
  - {types: aws_route53_resolver_firewall_rule, key: [firewall_rule_group_id, priority], source: API CreateFirewallRule}
  - {types: aws_route53_resolver_firewall_rule_group_association, key: [vpc_id, priority], source: inferred}
  - {types: [aws_waf_*, aws_wafregional_*], effect: none, source: inferred}
  - types: [
      aws_route53_zone, aws_route53_health_check, aws_route53_delegation_set, aws_route53_resolver_endpoint,
      aws_route53_resolver_rule, aws_route53_resolver_firewall_domain_list, aws_route53_resolver_firewall_rule_group,
    ]
    effect: none
    source: inferred

slow:
  - holders: aws_cloudfront_distribution
    held: [aws_cloudfront_*_policy, aws_cloudfront_function]
    when: {wait_for_deployment: false}
    delay: once it is deployed, some minutes later
    note: Set wait_for_deployment.
    source: unconfirmed

inline:
  - parents: aws_wafv2_web_acl
    attribute: rule
    children: [aws_wafv2_web_acl_rule, aws_wafv2_web_acl_rule_group_association]
    link: web_acl_arn
    source: unconfirmed
  - parents: aws_route53_zone
    attribute: vpc
    children: aws_route53_zone_association
    link: zone_id
    source: unconfirmed
