# Each name is as long as its type allows, so neither a suffix nor a prefix fits without a cut.
locals {
  long = substr(join("-", [for _ in range(30) : "checkout"]), 0, 255)
}

resource "aws_security_group" "app" {
  name        = local.long
  description = local.description
  vpc_id      = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.app.id
  cidr_ipv4         = "10.0.0.0/16"
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
}

resource "aws_network_interface" "app" {
  subnet_id       = aws_subnet.a.id
  security_groups = [aws_security_group.app.id]
}

resource "aws_lb_target_group" "app" {
  name     = "store-checkout-production-blue-1"
  port     = local.port
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
}

resource "aws_lb" "main" {
  name            = "main"
  subnets         = [aws_subnet.a.id, aws_subnet.b.id]
  security_groups = [aws_security_group.base.id]
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.main.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.app.arn
  }
}

resource "aws_launch_configuration" "app" {
  name          = local.long
  image_id      = var.ami
  instance_type = local.instance_type
}

resource "aws_autoscaling_group" "app" {
  name                 = "app"
  min_size             = 0
  max_size             = 0
  launch_configuration = aws_launch_configuration.app.name
  vpc_zone_identifier  = [aws_subnet.a.id]
}
