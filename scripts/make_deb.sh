#!/usr/bin/env bash
# For `make deb`: make_deb.sh STAGE VERSION OUT turns what is installed in STAGE/root into a package.
set -euo pipefail
version=$2
out=$(realpath "$3")
cd "$1"
umask 022

strip --strip-unneeded root/usr/bin/dokubatch root/usr/lib/*/libdokubatch.so."$version"
gzip -9n root/usr/share/man/man1/dokubatch.1
cp root/usr/share/doc/dokubatch/{LICENSE,copyright}

# dpkg-shlibdeps insists on standing in a source package.
mkdir debian
echo 'Source: dokubatch' >debian/control
depends=$(dpkg-shlibdeps -O root/usr/bin/dokubatch root/usr/lib/*/libdokubatch.so."$version" 2>/dev/null)

mkdir root/DEBIAN
echo 'activate-noawait ldconfig' >root/DEBIAN/triggers
echo "libdokubatch ${version%%.*} dokubatch (>= $version)" >root/DEBIAN/shlibs
cat >root/DEBIAN/control <<EOF
Package: dokubatch
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-dokubatch maintainers}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: jq, slurm-client
Section: devel
Priority: optional
Description: bulk processor for Meta Sudoku and Complete N-doku tests
 Solves, checks, repacks, generates and audits test archives, and judges and
 stress-tests programs on them. The C library libdokubatch is included.
EOF
dpkg-deb --root-owner-group --build root "$out"
