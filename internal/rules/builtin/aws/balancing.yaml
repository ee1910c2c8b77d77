# Types: aws_lb* aws_alb* aws_elb aws_load_balancer_* aws_acm* aws_globalaccelerator_*
# Load balancers, accelerators and certificates.
version: 1

holds:
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: [aws_lb_listener, aws_alb_listener]
    paths: [default_action.target_group_arn, default_action.forward.target_group.arn]
    twins: true
    error: ResourceInUse
    source: aws#636, API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: [aws_lb_listener_rule, aws_alb_listener_rule]
    paths: [action.target_group_arn, action.forward.target_group.arn]
    twins: true
    error: ResourceInUse
    source: tf#13076, aws#16889
  - held: [aws_lb, aws_alb]
    holders: aws_vpc_endpoint_service
    paths: [network_load_balancer_arns, gateway_load_balancer_arns]
    error: ResourceInUse
    source: ExpediaGroup/apiary-data-lake#85
  - held: [aws_lb, aws_alb]
    holders: aws_api_gateway_vpc_link
    paths: target_arns
    confidence: inferred
    error: ResourceInUse
    source: inferred
  - held: aws_lb_trust_store
    holders: [aws_lb_listener, aws_alb_listener]
    paths: mutual_authentication.trust_store_arn
    error: TrustStoreInUse
    source: API DeleteTrustStore
  - held: aws_acm_certificate
    holders: [aws_lb_listener, aws_alb_listener, aws_lb_listener_certificate, aws_alb_listener_certificate]
    paths: certificate_arn
    error: ResourceInUseException
    source: aws#4537, aws#3866
  - held: aws_acm_certificate
    holders: aws_elb
    paths: listener.ssl_certificate_id
    error: ResourceInUseException
    source: aws#4537, aws#3866
  - held: aws_acm_certificate
    holders: aws_cloudfront_distribution
    paths: viewer_certificate.acm_certificate_arn
    error: ResourceInUseException
    source: aws#28595, tf#26053
  - held: aws_acm_certificate
    holders: aws_api_gateway_domain_name
    paths: [certificate_arn, regional_certificate_arn]
    error: ResourceInUseException
    source: aws#28595, tf#26053
  - held: aws_acm_certificate
    holders: aws_apigatewayv2_domain_name
    paths: domain_name_configuration.certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_acm_certificate
    holders: [aws_cognito_user_pool_domain, aws_appsync_domain_name]
    paths: certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_acm_certificate
    holders: aws_ec2_client_vpn_endpoint
    paths: server_certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: aws_acm_certificate
    holders: aws_opensearch_domain
    paths: domain_endpoint_options.custom_endpoint_certificate_arn
    confidence: inferred
    error: ResourceInUseException
    source: inferred
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: aws_ecs_service
    paths: load_balancer.target_group_arn
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: aws_autoscaling_group
    paths: [target_group_arns, traffic_source.identifier]
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: aws_autoscaling_attachment
    paths: lb_target_group_arn
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb_target_group, aws_alb_target_group]
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    paths: target_group_arn
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - held: [aws_lb, aws_alb]
    holders: [aws_lb_listener, aws_alb_listener]
    paths: load_balancer_arn
    effect: soft
    note: Listeners go with their balancer.
    source: API DeleteLoadBalancer
  - held: [aws_lb_listener, aws_alb_listener]
    holders: [aws_lb_listener_rule, aws_alb_listener_rule, aws_lb_listener_certificate, aws_alb_listener_certificate]
    paths: listener_arn
    effect: soft
    note: Rules and certificate bindings go with their listener.
    source: unconfirmed
  - held: [aws_lb, aws_alb, aws_elb]
    by: dns_name
    holders: aws_route53_record
    paths: [alias.name, records]
    effect: soft
    note: The record points at nothing.
    source: API DeleteLoadBalancer
  - held: aws_acm_certificate
    holders: aws_acm_certificate_validation
    paths: certificate_arn
    effect: soft
    note: A validation has no remote object.
    source: unconfirmed
  - held: [aws_lb, aws_alb]
    holders: aws_cloudfront_vpc_origin
    paths: vpc_origin_endpoint_config.arn
    confidence: inferred
    source: inferred
  - held: [aws_lb, aws_alb]
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    paths: target_id
    confidence: inferred
    error: ResourceInUse
    note: The balancer is the target of a network balancer.
    source: inferred
  - held: aws_load_balancer_policy
    by: policy_name
    holders: [aws_load_balancer_listener_policy, aws_load_balancer_backend_server_policy]
    paths: policy_names
    source: API DeleteLoadBalancerPolicy
  - held: aws_globalaccelerator_accelerator
    holders: aws_globalaccelerator_listener
    paths: accelerator_arn
    source: API DeleteAccelerator

  # For every other holder.
  - held: [aws_lb, aws_alb, aws_elb, aws_lb_listener, aws_alb_listener, aws_lb_listener_rule, aws_alb_listener_rule]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: API DeleteLoadBalancer
  - held: [aws_lb_target_group, aws_alb_target_group]
    effect: soft
    note: Only listeners and their rules hold a target group.
    source: API DeleteTargetGroup
  - {held: aws_acm_certificate, error: ResourceInUseException, source: API DeleteCertificate (ACM)}
  - held: [
      aws_acm_certificate_validation, aws_lb_listener_certificate, aws_alb_listener_certificate,
      aws_lb_target_group_attachment, aws_alb_target_group_attachment,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature
  - held: [aws_acmpca_certificate_authority, aws_acmpca_certificate]
    effect: soft
    note: What it issued stays, and is not renewed.
    source: inferred
  - {held: aws_globalaccelerator_listener, error: AssociatedEndpointGroupFoundException, source: API DeleteListener (Global Accelerator)}
  - {held: aws_globalaccelerator_accelerator, effect: soft, note: Whatever uses the reference fails from then on., source: inferred}

indirect:
  - held: [aws_lb_listener, aws_alb_listener]
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    equal:
      - holder: target_id
        held: load_balancer_arn
      - holder: port
        held: port
    survivors: true
    error: ResourceInUse
    note: The balancer is registered in a network target group on this port.
    source: aws#34860

unique:
  - types: [aws_lb_target_group, aws_alb_target_group]
    key: name
    prefix: name_prefix
    prefix_max: 6
    error: DuplicateTargetGroupName
    source: API CreateTargetGroup, aws#636
  - types: [aws_lb, aws_alb]
    key: name
    prefix: name_prefix
    prefix_max: 6
    error: DuplicateLoadBalancerName
    source: API CreateLoadBalancer
  - {types: [aws_lb_listener, aws_alb_listener], key: [load_balancer_arn, port], error: DuplicateListener, source: API CreateListener}
  - types: [aws_lb_listener_rule, aws_alb_listener_rule]
    key: [listener_arn, priority]
    error: PriorityInUse
    source: API CreateRule, aws#636
  - {types: aws_elb, key: name, prefix: name_prefix, prefix_max: 6, error: DuplicateLoadBalancerName, source: API CreateLoadBalancer}
  - {types: aws_lb_trust_store, key: name, prefix: name_prefix, prefix_max: 6, error: DuplicateTrustStoreName, source: API CreateTrustStore}
  - {types: aws_lb_listener_certificate, key: [listener_arn, certificate_arn], effect: silent, source: inferred}
  - {types: aws_lb_target_group_attachment, key: [target_group_arn, target_id], within: port, effect: silent, source: inferred}
  - {types: [aws_acm_certificate, aws_globalaccelerator_accelerator], effect: none, source: inferred}

slow:
  - holders: [aws_lb_listener, aws_alb_listener, aws_lb_listener_certificate, aws_alb_listener_certificate, aws_elb]
    held: aws_acm_certificate
    delay: some seconds later
    source: aws#3866; the delay is unconfirmed
  - holders: [aws_api_gateway_domain_name, aws_apigatewayv2_domain_name]
    held: aws_acm_certificate
    delay: 10 to 20 minutes later
    source: tf#18997, amplify-education/serverless-domain-manager#32
  - holders: aws_cloudfront_distribution
    held: aws_acm_certificate
    when: {wait_for_deployment: false}
    delay: once it is deployed, some minutes later
    note: Set wait_for_deployment.
    source: unconfirmed

outside:
  - types: [aws_lb_target_group, aws_alb_target_group]
    lookup: aws elbv2 describe-target-groups --target-group-arns {arn} --query 'TargetGroups[].LoadBalancerArns'
    source: unconfirmed
  - types: aws_acm_certificate
    lookup: aws acm describe-certificate --certificate-arn {arn} --query Certificate.InUseBy
    source: unconfirmed
