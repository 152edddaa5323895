module truedrift/cluster-tests

go 1.24.0
