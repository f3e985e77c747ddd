#!/usr/bin/env bash
# debian.sh RELEASE COMMAND: the command passes in a copy of the checkout, on a bare system of that
# release. The package that is built there then works on a second bare system.
source "$(dirname "$0")/../support/scratch.sh"

need_program mmdebstrap
need_program git
((EUID == 0)) || unshare --user true || cannot_run "it takes root, or user namespaces"
release=$1

# on_bare_system ARCHIVE SCRIPT [HOOK]: the script starts in a folder with the archive's files.
on_bare_system() {
  printf 'set -e\ncd /home\n%s\n' "$2" >script
  # shellcheck disable=SC2016  # mmdebstrap expands it
  mmdebstrap --variant=minbase --format=null \
    --customize-hook="tar-in $1 /home" --customize-hook='upload script /script' \
    --customize-hook='chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin sh /script' \
    --customize-hook="${3:-true}" "$release"
}

git -C "$checkout" ls-files --cached --others --exclude-standard -z |
  tar --create --directory "$checkout" --null --ignore-failed-read --files-from - >checkout.tar
on_bare_system checkout.tar "$2
  apt-get -qq install --no-install-recommends dpkg-dev file >/dev/null
  cmake --build build --target package
  mv build/numatype_*.deb numatype.deb" 'download /home/numatype.deb numatype.deb'

tar --create numatype.deb --directory "$checkout" examples >package.tar
on_bare_system package.tar '
  apt-get -qq install --no-install-recommends ./numatype.deb cmake make >/dev/null
  cmake -S examples -B build -DCMAKE_CXX_COMPILER=clang++-22
  cmake --build build --target example_tree
  NUMATYPE_STRICT=1 build/tree
  numatype info'
