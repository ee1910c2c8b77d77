resource "aws_db_parameter_group" "orders" {
  name        = "orders-postgres"
  family      = "postgres16"
  description = local.description
}

resource "aws_db_instance" "orders" {
  identifier           = "orders"
  engine               = "postgres"
  instance_class       = "db.t3.micro"
  allocated_storage    = 20
  username             = "app"
  password             = "canary-do-not-print"
  skip_final_snapshot  = true
  apply_immediately    = true
  parameter_group_name = aws_db_parameter_group.orders.name
}
