# Types: aws_security_group aws_*_target_group aws_*_parameter_group aws_db_option_group aws_launch_* aws_iam_server_certificate aws_iam_instance_profile aws_cloudfront_* aws_wafv2_* aws_networkfirewall_* aws_msk_configuration aws_sagemaker_endpoint_configuration aws_codedeploy_deployment_config
# What --stand-in may rename for some minutes. A subnet group is not here, since a database cannot move to another in its VPC.
version: 1

stand_ins:
  - types: [aws_security_group, aws_launch_configuration]
    longest: 255
    source: inferred
  - types: [aws_lb_target_group, aws_alb_target_group]
    longest: 32
    valid: ^[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?$
    source: inferred
  - types: [
      aws_db_parameter_group, aws_rds_cluster_parameter_group, aws_db_option_group, aws_docdb_cluster_parameter_group,
      aws_neptune_parameter_group, aws_neptune_cluster_parameter_group, aws_elasticache_parameter_group,
      aws_memorydb_parameter_group, aws_redshift_parameter_group, aws_dax_parameter_group,
    ]
    longest: 255
    valid: ^[A-Za-z](-?[A-Za-z0-9.])*$
    source: inferred
  - types: [
      aws_launch_template, aws_iam_server_certificate, aws_iam_instance_profile, aws_vpclattice_target_group,
      aws_cloudfront_cache_policy, aws_cloudfront_origin_request_policy, aws_cloudfront_response_headers_policy,
      aws_cloudfront_key_group, aws_wafv2_ip_set, aws_wafv2_regex_pattern_set, aws_wafv2_rule_group,
      aws_networkfirewall_rule_group, aws_networkfirewall_firewall_policy,
    ]
    longest: 125
    source: inferred
  - types: [
      aws_cloudfront_origin_access_control, aws_cloudfront_function, aws_cloudfront_realtime_log_config, aws_msk_configuration,
      aws_sagemaker_endpoint_configuration,
    ]
    longest: 63
    source: inferred
  - types: aws_codedeploy_deployment_config
    name: deployment_config_name
    longest: 100
    source: inferred
