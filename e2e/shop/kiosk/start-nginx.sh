#!/usr/bin/env bash
# Runs nginx in the pod's folder, with the directives in $ROUTES.
for kind in client_body proxy fastcgi uwsgi scgi; do temp+="${kind}_temp_path $PWD; "; done
cat >nginx.conf <<END
user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid;
events {}
http { access_log off; $temp
${ROUTES//POD_IP/$POD_IP}
}
END
exec nginx -e stderr -p "$PWD" -c nginx.conf
