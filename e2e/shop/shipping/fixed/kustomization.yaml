# It limits both the time to connect and the wait for an answer.
namespace: fixed-shop
resources: [../base]
