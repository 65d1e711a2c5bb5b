# Serves pictures on port 8080, and from a second process its health on 8081.
use strict;
use IO::Socket::INET;

$SIG{PIPE} = 'IGNORE';
$SIG{TERM} = sub { exit };
my $port = fork ? 8080 : 8081;
my $server = IO::Socket::INET->new(LocalAddr => "$ENV{POD_IP}:$port", Listen => 128, ReuseAddr => 1) or die $!;

# Stands in for rendering a test picture: 100 ms of CPU time.
sub self_test {
  my ($user, $system) = times;
  1 while (times)[0] + (times)[1] < $user + $system + 0.1;
}

while (1) {
  my $client = $server->accept or next;
  my $request = <$client> // next;
  1 while (<$client> // '') =~ /\S/;
  self_test() if $request =~ m{^GET /self-test };
  print $client "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\nok";
}
