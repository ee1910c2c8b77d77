locals {
  port          = 80
  description   = "first"
  instance_type = "t3.micro"
}
