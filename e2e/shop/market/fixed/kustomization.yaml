# The market only reads, so a second database with the same rows stands in for a replica.
namespace: fixed-market
resources: [../base]
replicas: [{name: postgres, count: 2}]
