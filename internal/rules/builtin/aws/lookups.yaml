# Types: aws_security_group aws_subnet aws_vpc aws_*lb_target_group aws_iam_policy aws_db_*_group aws_vpc_security_group_*_rule
# What --live asks. docs/live.md says which of these have been run.
version: 1

lookups:
  - id: aws/interfaces-in-group
    types: aws_security_group
    what: network interface
    data: aws_network_interfaces
    arguments: |
      filter {
        name   = "group-id"
        values = ["{id}"]
      }
    same: region
    results: ids
    details: aws_network_interface
    details_arguments: id = "{id}"
    description: description
    owners: &interface-owners
      - types: aws_network_interface
        when: {id: "{id}"}
      - types: aws_network_interface_sg_attachment
        when: {id: "{network_interface_id}"}
        link_only: true
      - types: [aws_instance, aws_spot_instance_request]
        when: {id: "{primary_network_interface_id}"}
      - types: aws_instance
        when: {attachment.instance_id: "{id}", attachment.device_index: "0"}
      - types: [
          aws_nat_gateway, aws_efs_mount_target, aws_vpc_endpoint, aws_ec2_instance_connect_endpoint, aws_fsx_*_file_system,
          aws_sagemaker_notebook_instance, aws_cloudhsm_v2_hsm,
        ]
        when: {id: "{network_interface_id|network_interface_ids|hsm_eni_id}"}
      - types: [aws_lb, aws_alb]
        when: {description: "ELB {arn_suffix}"}
      - types: aws_elb
        when: {description: "ELB {name}"}
      - types: aws_lambda_function
        when: {description: "AWS Lambda VPC ENI-{function_name}"}
      - types: aws_lambda_function
        when: {description: "AWS Lambda VPC ENI-{function_name}-*-*-*-*-*"}
      # Functions with the same groups and subnet share one interface, which is named for the first.
      - types: aws_lambda_function
        when: {description: AWS Lambda VPC ENI*, security_groups: "{vpc_config.security_group_ids}", subnet_id: "{vpc_config.subnet_ids}"}
        guess: true
      # These services do not say whose an interface is, so its groups must tell.
      - types: [aws_db_instance, aws_rds_cluster, aws_docdb_cluster, aws_neptune_cluster]
        when: {description: RDSNetworkInterface, security_groups: "{vpc_security_group_ids}"}
      - types: aws_db_proxy
        when: {description: "Network interface for DBProxy {name}*"}
      - types: [aws_redshift_cluster, aws_redshiftserverless_workgroup]
        when: {description: "*Redshift*", security_groups: "{vpc_security_group_ids|security_group_ids}"}
      - types: aws_dms_replication_instance
        when: {description: DMSNetworkInterface, security_groups: "{vpc_security_group_ids}"}
      - types: aws_ecs_service
        when: {description: "arn:*:ecs:*:attachment/*", security_groups: "{network_configuration.security_groups}"}
      - types: [aws_elasticache_cluster, aws_elasticache_replication_group]
        when: {description: "ElastiCache*{cluster_id|replication_group_id}*"}
      - types: [aws_opensearch_domain, aws_elasticsearch_domain]
        when: {description: "ES {domain_name}"}
      - types: aws_eks_cluster
        when: {description: "Amazon EKS {name}"}
      - types: aws_ec2_transit_gateway_vpc_attachment
        when: {description: "*Transit Gateway Attachment {id}"}
      - types: aws_route53_resolver_endpoint
        when: {description: "*{id}*"}
      # An interface does not name the group that started its instance.
      - types: [aws_autoscaling_group, aws_eks_node_group]
        when: {attachment.instance_id: i-*, subnet_id: "{vpc_zone_identifier|subnet_ids}"}
        guess: true
      # Any other service's interface, by the groups that the service was given.
      - types: [
          aws_msk_*, aws_mq_broker, aws_memorydb_cluster, aws_elasticache_serverless_cache, aws_apigatewayv2_vpc_link,
          aws_apprunner_vpc_connector, aws_mwaa_environment, aws_codebuild_project, aws_sagemaker_*, aws_batch_compute_environment,
          aws_ec2_client_vpn_endpoint, aws_transfer_server, aws_eks_cluster, aws_emr_cluster, aws_glue_connection,
        ]
        when: {requester_id: "*", security_groups: "{**.*security_group*}"}
        guess: true
    source: API DescribeNetworkInterfaces; the descriptions are inferred
  - id: aws/inbound-rules-naming-group
    types: aws_security_group
    what: security group
    unless: revoke_rules_on_delete
    data: aws_security_groups
    arguments: |
      filter {
        name   = "ip-permission.group-id"
        values = ["{id}"]
      }
    same: region
    results: ids
    details: aws_security_group
    details_arguments: id = "{id}"
    except: {id: "{id}"}
    description: name
    owners: &group-owners
      - types: [aws_security_group, aws_default_security_group]
        when: {id: "{id}"}
      - types: [aws_security_group_rule, aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule]
        when: {id: "{security_group_id}"}
        link_only: true
      - types: aws_eks_cluster
        when: {id: "{vpc_config.cluster_security_group_id}"}
    source: API DescribeSecurityGroups
  - id: aws/outbound-rules-naming-group
    types: aws_security_group
    what: security group
    unless: revoke_rules_on_delete
    data: aws_security_groups
    arguments: |
      filter {
        name   = "egress.ip-permission.group-id"
        values = ["{id}"]
      }
    same: region
    results: ids
    details: aws_security_group
    details_arguments: id = "{id}"
    except: {id: "{id}"}
    description: name
    owners: *group-owners
    source: API DescribeSecurityGroups
  - id: aws/interfaces-in-subnet
    types: aws_subnet
    what: network interface
    data: aws_network_interfaces
    arguments: |
      filter {
        name   = "subnet-id"
        values = ["{id}"]
      }
    same: region
    results: ids
    details: aws_network_interface
    details_arguments: id = "{id}"
    description: description
    owners: *interface-owners
    source: API DescribeNetworkInterfaces
  - id: aws/subnets-in-vpc
    types: aws_vpc
    what: subnet
    data: aws_subnets
    arguments: &in-vpc |
      filter {
        name   = "vpc-id"
        values = ["{id}"]
      }
    same: region
    results: ids
    details: aws_subnet
    details_arguments: id = "{id}"
    description: cidr_block
    owners:
      - types: [aws_subnet, aws_default_subnet]
        when: {id: "{id}"}
    source: API DescribeSubnets
  - id: aws/groups-in-vpc
    types: aws_vpc
    what: security group
    data: aws_security_groups
    arguments: *in-vpc
    same: region
    results: ids
    details: aws_security_group
    details_arguments: id = "{id}"
    # The default group goes with the VPC, and the provider removes GuardDuty's.
    except: {id: "{default_security_group_id}", name: GuardDutyManagedSecurityGroup-*}
    description: name
    owners: *group-owners
    source: API DescribeSecurityGroups

  - id: aws/balancers-of-target-group
    types: [aws_lb_target_group, aws_alb_target_group]
    what: load balancer
    data: aws_lb_target_group
    arguments: arn = "{arn}"
    same: region
    results: load_balancer_arns
    owners:
      - types: [aws_lb, aws_alb]
        when: {id: "{arn}"}
      - types: [aws_lb_listener, aws_alb_listener, aws_lb_listener_rule, aws_alb_listener_rule]
        link_only: true
    source: API DescribeTargetGroups

  - id: aws/attachments-of-policy
    types: aws_iam_policy
    finds: count
    what: attachment
    data: aws_iam_policy
    arguments: arn = "{arn}"
    results: attachment_count
    owners:
      - types: [aws_iam_*policy_attachment, aws_iam_*_policy_attachments_exclusive, aws_iam_role]
    source: API GetPolicy

  - id: aws/databases-with-option-group
    types: aws_db_option_group
    what: database
    data: aws_db_instances
    same: region
    results: instance_identifiers
    details: aws_db_instance
    details_arguments: db_instance_identifier = "{id}"
    where: {option_group_memberships: "{name}"}
    description: engine
    owners: &database-owners
      - types: [aws_db_instance, aws_rds_cluster_instance]
        when: {id: "{identifier}"}
    source: API DescribeDBInstances
  - id: aws/databases-with-parameter-group
    types: aws_db_parameter_group
    what: database
    data: aws_db_instances
    same: region
    results: instance_identifiers
    details: aws_db_instance
    details_arguments: db_instance_identifier = "{id}"
    where: {db_parameter_groups: "{name}"}
    description: engine
    owners: *database-owners
    source: API DescribeDBInstances

  - id: aws/inbound-rule-id
    types: aws_vpc_security_group_ingress_rule
    finds: import_id
    what: existing rule
    data: aws_vpc_security_group_rules
    arguments: &of-group |
      filter {
        name   = "group-id"
        values = ["{security_group_id}"]
      }
    same: region
    results: ids
    details: aws_vpc_security_group_rule
    details_arguments: security_group_rule_id = "{id}"
    where: {is_egress: "false"}
    source: API DescribeSecurityGroupRules
  - id: aws/outbound-rule-id
    types: aws_vpc_security_group_egress_rule
    finds: import_id
    what: existing rule
    data: aws_vpc_security_group_rules
    arguments: *of-group
    same: region
    results: ids
    details: aws_vpc_security_group_rule
    details_arguments: security_group_rule_id = "{id}"
    where: {is_egress: "true"}
    source: API DescribeSecurityGroupRules
