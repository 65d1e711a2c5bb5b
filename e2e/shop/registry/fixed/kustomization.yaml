# Followers start an election after 1 to 2 s without their leader, which is etcd's default.
namespace: fixed-shop
resources: [../base]
