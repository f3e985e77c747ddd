"""The plugin's tests. CMake writes the paths into lit.site.cfg.py, which loads this file.

%cxx              the compiler alone
%numatype_cxx     the compiler with the plugin
%verify           checks a file's expected-* comments
%ir               prints a file's optimised IR
%libs             what an executable links
%inputs           test/lit/Inputs, which is on no include path
%run_with(FLAGS)  builds a file with those flags, and gives the program's output to FileCheck
%run              does so at -O0 and at -O2
%run_everywhere   does so under libc++ as well, with the file as a system header

The last two make only their -O2 build with --param builds=first, and only the others with "rest".
"""

import os
import platform
import shutil

import lit.formats
from lit.TestingConfig import SubstituteCaptures

suite = config  # noqa: F821  # lit defines it
suite.name = "numatype"
suite.test_format = lit.formats.ShTest()
suite.suffixes = [".cpp"]
suite.available_features.add(platform.machine().replace("_", "-"))
suite.available_features.update(name for name in ("gold", "mold") if shutil.which(f"ld.{name}"))
suite.excludes = ["Inputs"]
suite.test_source_root = os.path.dirname(__file__)
suite.environment["PATH"] = os.pathsep.join([*suite.tool_folders, suite.environment["PATH"]])

support = os.path.join(os.path.dirname(suite.test_source_root), "support")
includes = [*suite.include_folders.split(";"), support]
compiler = " ".join([suite.compiler, "-std=c++20", *(f"-I{folder}" for folder in includes)])

library = "-stdlib=libc++ -static-libstdc++" if suite.has_libcxx else ""
if not library:
    lit_config.warning("no libc++, so %run_everywhere keeps to libstdc++")  # noqa: F821
as_system_header = (
    f"echo '#include <%s>' | sed 's|%S/||' | %numatype_cxx -O2 {library} -isystem %S "
    "-xc++ - -xnone %libs -o %t && %t | FileCheck %s"
)
builds = ["%run_with(-O2)", "%run_with(-O0)", as_system_header]
choice = lit_config.params.get("builds", "all")  # noqa: F821
chosen = {"all": slice(None), "first": slice(1), "rest": slice(1, None)}[choice]

suite.recursiveExpansionLimit = 4
suite.substitutions += [
    ("%run_everywhere", " && ".join(builds[chosen])),
    (r"%run\b", " && ".join(builds[:2][chosen])),
    (r"%run_with\(([^)]*)\)", SubstituteCaptures(
        r"%numatype_cxx -Wall -Wextra -Werror \1 %s %libs -o %t && %t | FileCheck %s")),
    ("%inputs", os.path.join(suite.test_source_root, "Inputs")),
    ("%verify", "%numatype_cxx -fsyntax-only -Xclang -verify %s"),
    ("%ir", "%numatype_cxx -O2 -S -emit-llvm -fno-discard-value-names -o - %s"),
    ("%numatype_cxx", f"%cxx -fplugin={suite.plugin} -fverify-intermediate-code"),
    ("%cxx", compiler),
    ("%libs", f"{suite.interposers} {suite.runtime} -Wl,-rpath,{os.path.dirname(suite.runtime)}"),
]
