# The kernel holds the lock, and frees it however the server ends.
namespace: fixed-shop
resources: [../base]
