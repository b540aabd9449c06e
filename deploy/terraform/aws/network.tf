resource "aws_vpc" "testbed" {
  cidr_block           = local.network
  enable_dns_hostnames = true
  tags                 = merge(local.tags, { Name = var.name })
}

resource "aws_internet_gateway" "testbed" {
  vpc_id = aws_vpc.testbed.id
  tags   = local.tags
}

resource "aws_subnet" "zone" {
  for_each          = toset(var.zones)
  vpc_id            = aws_vpc.testbed.id
  availability_zone = each.key
  cidr_block        = cidrsubnet(local.network, 8, index(var.zones, each.key))
  tags              = local.tags
}

resource "aws_route_table" "testbed" {
  vpc_id = aws_vpc.testbed.id
  tags   = local.tags

  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.testbed.id
  }
}

resource "aws_route_table_association" "zone" {
  for_each       = toset(var.zones)
  subnet_id      = aws_subnet.zone[each.key].id
  route_table_id = aws_route_table.testbed.id
}

resource "aws_security_group" "testbed" {
  name_prefix = "brokerbench-${var.name}-"
  description = "SSH from the operator, and anything between the machines"
  vpc_id      = aws_vpc.testbed.id
  tags        = local.tags

  ingress {
    protocol    = "tcp"
    from_port   = 22
    to_port     = 22
    cidr_blocks = [var.operator_cidr]
  }

  ingress {
    protocol  = "-1"
    from_port = 0
    to_port   = 0
    self      = true
  }

  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}
