//===- Options.td - Every option of ptxlower, once ------------------------===//

// Parsing, --help, docs/options.md and "did you mean" all come from this file.
// Reader.cpp says what an option does. The command gives clang
// any flag that is not here.

include "llvm/Option/OptParser.td"

// Who accepts an option. Own is the command and the C++ library, StandIn is
// ptxlower-nvcc, and Nvcc is both. The plugin takes `--name` as
// -fplugin-arg-ptxlower-name.
def Own     : OptionVisibility;
def Nvcc    : OptionVisibility;
def NVRTC   : OptionVisibility;
def Plugin  : OptionVisibility;
def StandIn : OptionVisibility;

// It is accepted, and cannot matter here.
def NoEffect : OptionFlag;
// Only NVIDIA's compiler can follow it, and its help says why.
def Refused : OptionFlag;
// With a value that is not listed, it is clang's option of the same name.
def AlsoClangs : OptionFlag;
// Only ptxlower-nvcc acts on it. The others ignore the first kind, and refuse
// the second.
def ForStandIn : OptionFlag;
def NeedsStandIn : OptionFlag;

class Section<string title> : OptionGroup<title>;

class Spelled<string word, OptionKind kind, list<OptionVisibility> who>
  : Option<[!if(!eq(!substr(word, 0, 2), "--"), "--", "-")],
           !substr(word, !if(!eq(!substr(word, 0, 2), "--"), 2, 1)), kind>,
    Visibility<who>;

// An option without a value. The first of `words` is its name.
multiclass Switch<list<string> words, list<OptionVisibility> who, string help,
                  list<OptionFlag> flags = []> {
  def NAME : Spelled<words[0], KIND_FLAG, who>, HelpText<help>, Flags<flags>;
  foreach i = !range(1, !size(words)) in
    def NAME # _ # i : Spelled<words[i], KIND_FLAG, who>, Alias<!cast<Option>(NAME)>;
}

// -march is not -m with a value, so these are listed.
defvar Joinable = "DILOUjlotx";

// An option with a value, after '=' or as the next word; one letter may also be
// joined to it. `value` is a placeholder, or the choices with '|' between them.
multiclass Valued<list<string> words, string value, list<OptionVisibility> who,
                  string help, list<OptionFlag> flags = []> {
  def NAME : Spelled<words[0] # "=", KIND_JOINED, who>, HelpText<help>,
             MetaVarName<value>, Flags<flags>;
  foreach i = !range(words) in {
    if i then
      def NAME # _eq # i : Spelled<words[i] # "=", KIND_JOINED, who>, Alias<!cast<Option>(NAME)>;
    def NAME # _ # i : Spelled<words[i], !if(!and(!eq(!size(words[i]), 2),
                                                  !ge(!find(Joinable, !substr(words[i], 1)), 0)),
                                             KIND_JOINED_OR_SEPARATE, KIND_SEPARATE), who>,
                       Alias<!cast<Option>(NAME)>;
  }
}

defvar Boolean = "true|false";

//===----------------------------------------------------------------------===//
// For the steps that --dryrun prints. No list shows an option without a section.
defm gcc_version : Valued<["--gcc-version"], "VERSION", [Plugin], "">;
defm stated_target : Valued<["--stated-target"], "NAME:FEATURE", [Plugin], "">;
defm nvcc_checks : Valued<["--nvcc-checks"], "BITS", [Plugin], "">;
defm nvcc_dialect : Valued<["--nvcc-dialect"], "strict|relaxed", [Plugin], "">;

//===----------------------------------------------------------------------===//
def FilesSection : Section<"Inputs and outputs">;
let Group = FilesSection in {

defm output : Valued<["--output-file", "-o"], "PATH", [Own, Nvcc],
  "Write to this file, or into this folder. '-' is standard output.">;
defm language : Valued<["--x", "-x"], "cuda|cu|ir|c|c++", [Own, Nvcc],
  "The language of the inputs, whatever their names: cu, or ir for the command, or c or c++ for ptxlower-nvcc.">;
defm emit : Valued<["--emit"], "ptx|llvm|cubin", [Own], "What to write; PTX by default.">;
defm ptx : Switch<["--ptx", "-ptx"], [Nvcc], "Write PTX.">;
defm cubin : Switch<["--cubin", "-cubin"], [Nvcc], "Write a cubin.">;
defm syntax_only : Switch<["--fdevice-syntax-only", "-fdevice-syntax-only"], [Nvcc, NVRTC],
  "Check the source, and write nothing. ptxlower-nvcc compiles as usual.">;
defm compile : Switch<["--compile", "-c"], [Own, Nvcc],
  "Write an object file. The command writes device code instead, and refuses such a name for it.">;
defm device_only : Switch<["--cuda-device-only", "--offload-device-only", "-S"], [Own],
  "Only device code is ever compiled.", [NoEffect]>;
defm threads : Valued<["--threads", "-t", "-j"], "N", [Own, Nvcc],
  "Run N steps or kernels at once; 0 means one for each core. Without it, make's jobserver decides, or else one runs.">;
defm split_compile : Valued<["--split-compile", "-split-compile"], "N", [Nvcc, NVRTC],
  "The same as --threads, and the larger counts.", [ForStandIn]>;
defm split_extended : Valued<["--split-compile-extended", "-split-compile-extended"], "N", [StandIn],
  "The same again.">;
defm jobserver : Switch<["--jobserver", "-jobserver"], [StandIn],
  "Of those threads, use only as many as make's jobserver has to spare.">;
defm cuda_path : Valued<["--cuda-path"], "FOLDER", [Own], "The CUDA toolkit.">;
defm rtc : Switch<["--rtc"], [Own], "Compile as NVRTC does, without the host's headers.">;
defm nvrtc_options : Switch<["--nvrtc-options"], [Own],
  "Read the rest of the command line as NVRTC would, with its defaults.">;
}

//===----------------------------------------------------------------------===//
def TargetsSection : Section<"Targets">;
let Group = TargetsSection in {

defm offload_arch : Valued<["--cuda-gpu-arch", "--offload-arch", "-mcpu"], "sm_NN", [Own],
  "The target; sm_90 by default. It may be repeated, or be a list.">;
defm arch : Valued<["--gpu-architecture", "-arch"], "TARGET", [Nvcc, NVRTC],
  "The target; compute_NN is a virtual one, which decides what the PTX may use. "
  "ptxlower-nvcc also takes native, all and all-major, and has the default of the toolkit's nvcc.">;
defm gpu_code : Valued<["--gpu-code", "-code"], "sm_NN,...", [Nvcc],
  "The real targets that a cubin is assembled for, from the PTX for -arch.">;
defm gencode : Valued<["--generate-code", "-gencode"], "arch=ARCH,code=CODE", [Nvcc],
  "A virtual target together with its real ones.">;
defm family : Switch<["--family"], [Plugin],
  "Compile for sm_100f where clang is given sm_100, and so on. Use it with --cuda-device-only -S.">;
defm mattr : Valued<["-mattr"], "+ptxNN", [Own], "The PTX version.">;
}

//===----------------------------------------------------------------------===//
def LanguageSection : Section<"Language">;
let Group = LanguageSection in {

defm std : Valued<["--std", "-std"], "c++NN", [Own, Nvcc, NVRTC], "The C++ standard.">;
defm define : Valued<["--define-macro", "-D"], "NAME=VALUE,...", [Own, Nvcc, NVRTC],
  "Define a macro. Outside NVRTC, -DA=1,B=2 defines two, and \\, is a plain comma.">;
defm undefine : Valued<["--undefine-macro", "-U"], "NAME,...", [Own, Nvcc, NVRTC],
  "Undefine a macro.">;
defm include_path : Valued<["--include-path", "-I"], "FOLDER,...", [Own, Nvcc, NVRTC],
  "Search this folder for headers.">;
defm system_include : Valued<["--system-include", "-isystem"], "FOLDER,...", [Own, Nvcc],
  "Search this folder for system headers.">;
defm pre_include : Valued<["--pre-include", "-include"], "FILE,...", [Own, Nvcc, NVRTC],
  "Include this file before the source.">;
defm host_options : Valued<["--compiler-options", "-Xcompiler"], "FLAG,...", [Nvcc],
  "Flags of the host compiler. Its macros and include folders reach device code.">;
defm extended_lambda : Switch<["--extended-lambda", "-extended-lambda",
                               "--expt-extended-lambda", "-expt-extended-lambda"], [Nvcc],
  "Define __CUDACC_EXTENDED_LAMBDA__. Such lambdas are always allowed.">;
defm relaxed_constexpr : Switch<["--expt-relaxed-constexpr", "-expt-relaxed-constexpr"], [Nvcc],
  "Define __CUDACC_RELAXED_CONSTEXPR__. A constexpr function without an execution space can always be called from both sides; with ptxlower-nvcc, this allows it for the others too.">;
defm default_stream : Valued<["--default-stream", "-default-stream"], "legacy|null|per-thread",
  [Nvcc], "With per-thread, define CUDA_API_PER_THREAD_DEFAULT_STREAM, which gives each thread a default stream of its own.">;
defm default_device : Switch<["--device-as-default-execution-space", "-default-device"], [NVRTC],
  "Treat functions without an execution space as __device__.">;
defm move_forward : Valued<["--builtin-move-forward", "-builtin-move-forward"], Boolean, [NVRTC],
  "Provide std::move and std::forward.">;
defm initializer_list : Valued<["--builtin-initializer-list", "-builtin-initializer-list"],
  Boolean, [NVRTC], "Provide std::initializer_list.">;
defm no_source_include : Switch<["--no-source-include", "-no-source-include"], [NVRTC],
  "Do not look for a quoted header beside the file that includes it.">;
defm int128 : Switch<["--device-int128", "-device-int128"], [NVRTC],
  "Define __CUDACC_RTC_INT128__ and __SIZEOF_INT128__. The type itself is always there.">;
defm minimal : Switch<["--minimal", "-minimal"], [NVRTC],
  "Define __CUDACC_RTC_MINIMAL__. The runtime's types are still declared.">;
defm no_warnings : Switch<["--disable-warnings", "-w"], [Own, Nvcc, NVRTC], "Show no warnings.">;
defm diag_suppress : Valued<["--diag-suppress", "-diag-suppress"], "NUMBER,...", [Nvcc, NVRTC],
  "Hide these of nvcc's warnings, where clang has the same.">;
defm diag_warn : Valued<["--diag-warn", "-diag-warn"], "NUMBER,...", [Nvcc, NVRTC], "Show them as warnings.">;
defm diag_error : Valued<["--diag-error", "-diag-error"], "NUMBER,...", [Nvcc, NVRTC], "Make them errors.">;
defm default_stream_warning : Switch<["--Wdefault-stream-launch", "-Wdefault-stream-launch"], [StandIn],
  "Warn of a launch that names no stream.">;
defm launch_bounds_warning : Switch<["--Wmissing-launch-bounds", "-Wmissing-launch-bounds"], [StandIn],
  "Warn of a kernel without __launch_bounds__.">;
defm this_warning : Switch<["--Wext-lambda-captures-this", "-Wext-lambda-captures-this"], [StandIn],
  "Warn of an extended lambda that captures `this` without saying so.">;
defm werror : Valued<["--Werror", "-Werror"],
  "all-warnings|cross-execution-space-call|reorder|default-stream-launch|"
  "missing-launch-bounds|ext-lambda-captures-this|deprecated-declarations", [Nvcc],
  "Make all warnings errors, or those of one kind.", [AlsoClangs]>;
}

//===----------------------------------------------------------------------===//
def CodeSection : Section<"Code generation">;
let Group = CodeSection in {

defm fast_math : Switch<["--use_fast_math", "-use_fast_math", "--use-fast-math", "-use-fast-math"], [Nvcc, NVRTC, Plugin],
  "Use __sinf for sinf and so on, and make the fast choice the default of the next four.">;
defm ftz : Valued<["--ftz", "-ftz"], Boolean, [Nvcc, NVRTC, Plugin],
  "Flush single-precision denormals to zero.">;
defm prec_div : Valued<["--prec-div", "-prec-div"], Boolean, [Nvcc, NVRTC, Plugin],
  "Round single-precision divisions correctly.">;
defm prec_sqrt : Valued<["--prec-sqrt", "-prec-sqrt"], Boolean, [Nvcc, NVRTC, Plugin],
  "Round single-precision square roots correctly.">;
defm fmad : Valued<["--fmad", "-fmad"], Boolean, [Nvcc, NVRTC, Plugin],
  "Fuse multiplications with additions.">;
defm max_registers : Valued<["--maxrregcount", "-maxrregcount"], "N", [Nvcc, NVRTC, Plugin],
  "Limit the registers of kernels that state no limit of their own; 0 means none.">;
defm restrict : Switch<["--restrict", "-restrict"], [Nvcc, NVRTC, Plugin],
  "Treat each pointer parameter of a kernel as __restrict__.">;
defm fast_compile : Valued<["--Ofast-compile", "-Ofc"], "0|min|mid|max", [Nvcc, NVRTC],
  "Have ptxas optimize less. As with nvcc, max also fuses no multiplication with an addition.">;
defm rdc : Valued<["--relocatable-device-code", "-rdc"], Boolean, [Nvcc, NVRTC],
  "Make device code that can be linked.">;
defm whole_program : Switch<["--whole-program"], [Own, Plugin],
  "Export no device function of a file with kernels. For PTX from CUDA, the command does so unless -rdc is given.">;
defm device_c : Switch<["--device-c", "-dc"], [Nvcc, NVRTC], "The same as -c -rdc=true.">;
defm device_w : Switch<["--device-w", "-dw"], [Nvcc, NVRTC], "The same as -c -rdc=false.">;
defm debug : Switch<["--device-debug", "-G"], [Nvcc, NVRTC],
  "Add debug information, and do not optimize.">;
defm line_info : Switch<["--generate-line-info", "-lineinfo"], [Nvcc, NVRTC],
  "Add line numbers.">;
defm ptxas_options : Valued<["--ptxas-options", "-Xptxas", "-Xcuda-ptxas"], "FLAG,...",
  [Own, Nvcc, NVRTC], "Flags for ptxas.">;
defm unscoped : Valued<["--unscoped"], "device|system", [Own, Plugin],
  "The scope of plain atomic builtins; upstream clang has system.">;
defm nvcc_names : Switch<["--nvcc-names"], [Plugin],
  "Launch the kernels of other files by the names that nvcc's objects have for them.">;
defm static_stubs : Valued<["--static-global-template-stub", "-static-global-template-stub"], Boolean,
  [Nvcc, Plugin], "Have each file launch its own copy of a kernel template, unless device code is relocatable; true by default.">;
defm hidden_entities : Valued<["--device-entity-has-hidden-visibility",
                               "-device-entity-has-hidden-visibility"], Boolean, [Nvcc, Plugin],
  "Do not export kernels and device variables from a shared library, unless they state a visibility. "
  "It is true by default for ptxlower-nvcc. With the plugin, they are protected by default.">;
defm keep_ir : Switch<["--keep-ir"], [Own, Plugin],
  "Leave atomics as LLVM instructions, for IR that goes through the passes again.">;
defm kernel_remarks : Switch<["--kernel-remarks"], [Own, Nvcc, Plugin],
  "Report each local variable that stays in memory, each `#pragma unroll` that is not honoured, and each generic access.">;
defm disable_pass : Valued<["--disable-pass"], "NAME,...", [Own, Plugin],
  "Switch off these tuning passes, or 'all' of them.">;
}

//===----------------------------------------------------------------------===//
def PhasesSection : Section<"Phases of ptxlower-nvcc">;
let Group = PhasesSection in {

defm preprocess : Switch<["--preprocess", "-E"], [StandIn],
  "Preprocess. For CUDA source, that shows the device's side.">;
defm dependencies : Switch<["--generate-dependencies", "-M"], [StandIn],
  "Write a rule for make, with the headers of both sides.">;
defm user_dependencies : Switch<["--generate-nonsystem-dependencies", "-MM"], [StandIn],
  "The same, without system headers.">;
defm also_dependencies : Switch<["--generate-dependencies-with-compile", "-MD"], [StandIn],
  "Write that rule while compiling.">;
defm also_user_dependencies : Switch<["--generate-nonsystem-dependencies-with-compile", "-MMD"],
  [StandIn], "The same, without system headers.">;
defm dependency_file : Valued<["--dependency-output", "-MF"], "FILE", [StandIn], "Where the rule goes.">;
defm dependency_target : Valued<["--dependency-target-name", "-MT"], "NAME", [StandIn],
  "The rule's target.">;
defm phony_targets : Switch<["--generate-dependency-targets", "-MP"], [StandIn],
  "Add an empty rule for each header.">;
defm fatbin : Switch<["--fatbin", "-fatbin"], [Nvcc], "Write a fat binary.", [NeedsStandIn]>;
defm device_link : Switch<["--device-link", "-dlink"], [Nvcc],
  "Link relocatable device code into an object file.", [NeedsStandIn]>;
defm lib : Switch<["--lib", "-lib"], [Nvcc], "Write a static library.", [NeedsStandIn]>;
defm link : Switch<["--link", "-link"], [Nvcc], "Link a program, which is the default.", [NeedsStandIn]>;
defm shared : Switch<["--shared", "-shared"], [StandIn], "Link a shared library.">;
defm no_device_link : Switch<["--no-device-link", "-nodlink"], [StandIn],
  "Link without linking device code first.">;
defm run : Switch<["--run", "-run"], [Nvcc], "Link a program, and run it.", [NeedsStandIn]>;
defm run_args : Valued<["--run-args", "-run-args"], "FLAG,...", [StandIn], "Its arguments.">;
defm clean : Switch<["--clean-targets", "-clean"], [StandIn],
  "Remove the outputs instead of making them.">;
defm output_folder : Valued<["--output-directory", "-odir"], "FOLDER", [StandIn],
  "Where the outputs go.">;
defm keep : Switch<["--keep", "-keep", "--save-temps", "-save-temps"], [StandIn],
  "Keep the intermediate files.">;
defm keep_folder : Valued<["--keep-dir", "-keep-dir"], "FOLDER", [StandIn], "Where they are kept.">;
defm verbose : Switch<["--verbose", "-v"], [StandIn], "Print each command as it starts.">;
defm dry_run : Switch<["--dryrun", "-dryrun"], [StandIn], "Print the commands, and run none.">;
defm options_file : Valued<["--options-file", "-optf"], "FILE,...", [StandIn],
  "Read more options from these files.">;
}

def HostSection : Section<"The host's and the toolkit's tools">;
let Group = HostSection in {

defm ccbin : Valued<["--compiler-bindir", "-ccbin"], "PATH", [Nvcc],
  "The host's compiler. It compiles C and C++ and links, and CUDA source uses its C++ library.",
  [ForStandIn]>;
defm optimize : Valued<["--optimize", "-O"], "LEVEL", [StandIn],
  "Optimize host code. Device code is optimized unless -G is given.">;
defm host_debug : Switch<["--debug", "-g"], [StandIn], "Add debug information to host code.">;
defm dopt : Valued<["--dopt", "-dopt"], "on", [StandIn, NVRTC],
  "Optimize device code in spite of -G, which then adds only line numbers.">;
defm profile : Switch<["--profile", "-pg"], [StandIn], "Instrument host code for gprof.">;
defm no_exceptions : Switch<["--no-exceptions", "-noeh"], [StandIn], "Disable exceptions.">;
defm template_depth : Valued<["--ftemplate-depth", "-ftemplate-depth"], "N", [StandIn],
  "Limit the depth of template instantiations.">;
defm backtrace_limit : Valued<["--ftemplate-backtrace-limit", "-ftemplate-backtrace-limit"], "N",
  [StandIn], "Limit how many of them a message shows.">;
defm random_seed : Valued<["--frandom-seed", "-frandom-seed"], "SEED", [StandIn, NVRTC],
  "Pass the seed on to the host's compiler. No name of ptxlower's is random.">;
defm reorder : Switch<["--Wreorder", "-Wreorder"], [StandIn],
  "Warn of member initializers that are out of order.">;
defm allow_deprecated : Switch<["--Wno-deprecated-declarations", "-Wno-deprecated-declarations"],
  [StandIn], "Do not warn of deprecated names.">;
defm forward_unknown : Switch<["--forward-unknown-to-host-compiler", "-forward-unknown-to-host-compiler",
                               "--forward-unknown-opts", "-forward-unknown-opts"], [Nvcc],
  "Treat unknown options as if -Xcompiler came before them.", [ForStandIn]>;
defm forward_to_linker : Switch<["--forward-unknown-to-host-linker", "-forward-unknown-to-host-linker"],
  [StandIn], "Give unknown options to the link command.">;
defm library : Valued<["--library", "-l"], "NAME,...", [StandIn], "Link these libraries.">;
defm library_path : Valued<["--library-path", "-L"], "FOLDER,...", [StandIn],
  "Search these folders for libraries.">;
defm cudart : Valued<["--cudart", "-cudart"], "none|shared|static", [Nvcc],
  "Which CUDA runtime to link; the static one by default.", [ForStandIn]>;
defm cudadevrt : Valued<["--cudadevrt", "-cudadevrt"], "none|static", [StandIn],
  "Whether to link the device runtime.">;
defm linker_options : Valued<["--linker-options", "-Xlinker"], "FLAG,...", [Nvcc],
  "Flags for the host's linker.", [ForStandIn]>;
defm stdlib : Valued<["--stdlib", "-stdlib"], "libc++|libstdc++", [StandIn], "The C++ library, with clang as the host compiler.">;
defm conversions : Switch<["--Wconversion", "-Wconversion"], [StandIn], "Warn of conversions that may change a value.">;
defm max_errors : Valued<["--fmax-errors", "-fmax-errors"], "N", [StandIn], "Stop after this many errors.">;
defm archiver : Valued<["--archiver-binary", "-arbin"], "PATH", [StandIn], "The program for -lib.">;
defm archive_options : Valued<["--archive-options", "-Xarchive"], "FLAG,...", [StandIn], "Its flags.">;
defm nvlink_options : Valued<["--nvlink-options", "-Xnvlink"], "FLAG,...", [StandIn], "Flags for nvlink.">;
defm fatbin_options : Valued<["--fatbin-options", "-Xfatbin"], "FLAG,...", [Nvcc],
  "Flags for fatbinary.", [ForStandIn]>;
defm compress_mode : Valued<["--compress-mode", "-compress-mode"], "default|size|speed|balance|none",
  [Nvcc], "How fatbinary compresses: default, size, speed, balance or none.", [ForStandIn]>;
defm no_compress : Switch<["--no-compress", "-no-compress"], [StandIn], "Do not compress device code.">;
defm entries : Valued<["--entries", "-e"], "NAME,...", [StandIn], "Assemble only these kernels.">;
defm resource_usage : Switch<["--resource-usage", "-res-usage"], [StandIn],
  "Print each kernel's registers and memory.">;
defm keep_functions : Switch<["--keep-device-functions", "-keep-device-functions"], [StandIn],
  "Keep device functions that no kernel calls.">;
defm extensible : Switch<["--extensible-whole-program", "-ewp"], [StandIn, NVRTC],
  "Leave calls to other modules for the driver to resolve. For ptxlower-nvcc, the same as -rdc=true.">;
defm stack_protector : Valued<["--device-stack-protector", "-device-stack-protector"], Boolean,
  [StandIn, NVRTC], "The backend has no stack canaries. With true, the compile is handed over.">;
defm float128 : Switch<["--device-float128", "-device-float128"], [NVRTC],
  "The backend has no __float128, so NVIDIA's library compiles the program if it is installed.">;
}

def CacheSection : Section<"Caches and times">;
let Group = CacheSection in {

defm time : Valued<["--time", "-time"], "FILE", [StandIn, NVRTC],
  "Append the time of each phase to this file, or for '-' to the log.">;
defm time_trace : Valued<["--fdevice-time-trace", "-fdevice-time-trace"], "FILE", [StandIn, NVRTC],
  "Write FILE.json, a trace in Chrome's format of each step, header, template and pass. For '-', it is named after the output.",
  [NeedsStandIn]>;
defm time_granularity : Valued<["--fdevice-time-trace-granularity", "-fdevice-time-trace-granularity"], "N",
  [StandIn], "Leave out of that trace what takes less than N microseconds; 500 by default.">;
defm no_cache : Switch<["--no-cache", "-no-cache"], [Own, NVRTC, Plugin],
  "Use no cache. For NVRTC, it means --no-result-cache.">;
defm no_result_cache : Switch<["--no-result-cache"], [Own, Plugin],
  "Use the header cache, but no earlier compile's results.">;
defm cache_remarks : Switch<["--cache-remarks"], [Own, Plugin],
  "Say whether each compile hit the cache, and why not.">;
defm cache_stats : Switch<["--cache-stats"], [Own],
  "Print the cache's size, hits and misses, and the files that were handed over to nvcc.">;
defm cache_clear : Switch<["--cache-clear"], [Own], "Empty the cache.">;
}

//===----------------------------------------------------------------------===//
def InformationSection : Section<"Information">;
let Group = InformationSection in {

defm help : Switch<["--help", "-h"], [Own, StandIn], "Print this list.">;
defm version : Switch<["--version", "-V"], [Own, StandIn], "Print the version.">;
defm list_real : Switch<["--list-gpu-code", "-code-ls"], [StandIn], "Print the real targets.">;
defm list_virtual : Switch<["--list-gpu-arch", "-arch-ls"], [StandIn], "Print the virtual targets.">;
defm list_builtins : Switch<["--list-builtins"], [Own],
  "Print each builtin's name, signature and least target.">;
defm explain : Valued<["--explain"], "NAME", [Own],
  "Print what one builtin takes, needs and becomes.">;
defm print_reference : Switch<["--print-reference"], [Own],
  "Print the reference of the builtins as one page.">;
defm write_reference : Valued<["--write-reference"], "FOLDER", [Own],
  "Write the manual's pages on the builtins.">;
defm print_declarations : Switch<["--print-declarations"], [Own],
  "Print a header that declares the builtins, for clangd.">;
defm print_options : Switch<["--print-options"], [Own],
  "Print the manual's page on the options.">;
defm print_plugin_path : Switch<["--print-plugin-path"], [Own],
  "Print the path to give clang's -fplugin=.">;
}

//===----------------------------------------------------------------------===//
multiclass IgnoredSwitch<string long, string short, list<OptionVisibility> who, string why>
  : Switch<[long, short], who, why, [NoEffect]>;
multiclass IgnoredValue<string long, string short, list<OptionVisibility> who, string why>
  : Valued<[long, short], "VALUE", who, why, [NoEffect]>;

defvar Windows = "It is for Windows or 32-bit hosts.";
defvar Messages = "It concerns NVIDIA's own messages.";
defvar Tuning = "It tunes NVIDIA's own compiler.";
defvar PCH = "ptxlower's cache takes the place of NVRTC's precompiled headers.";
defvar Always = "This is always so.";

def IgnoredSection : Section<"Accepted without effect">;
let Group = IgnoredSection in {

defm cudafe_options : IgnoredValue<"--cudafe-options", "-Xcudafe", [Nvcc], Messages>;
defm deprecated_targets : IgnoredSwitch<"--Wno-deprecated-gpu-targets",
                                        "-Wno-deprecated-gpu-targets", [Nvcc], Messages>;
defm brief_diagnostics : IgnoredValue<"--brief-diagnostics", "-brief-diag", [Nvcc, NVRTC], Messages>;
defm error_number : IgnoredSwitch<"--display-error-number", "-err-no", [Nvcc, NVRTC], Messages>;
defm no_error_number : IgnoredSwitch<"--no-display-error-number", "-no-err-no", [Nvcc, NVRTC], Messages>;
defm optimization_info : IgnoredValue<"--optimization-info", "-opt-info", [Nvcc, NVRTC], Messages>;
defm extra_vectorization : IgnoredSwitch<"--extra-device-vectorization",
                                         "-extra-device-vectorization", [Nvcc, NVRTC], Tuning>;
defm jump_tables : IgnoredValue<"--jump-table-density", "-jtd", [Nvcc, NVRTC], Tuning>;
defm version_ident : IgnoredValue<"--version-ident", "-dQ", [NVRTC], "The PTX always names its compiler.">;
defm stack_limit : IgnoredValue<"--modify-stack-limit", "-modify-stack-limit", [NVRTC], Tuning>;
defm simt_only : IgnoredSwitch<"--simt-only", "-simt-only", [StandIn], Always>;
defm utf_8 : IgnoredSwitch<"--utf-8", "-utf-8", [StandIn], Always>;
defm machine : Valued<["--machine", "-m"], "64", [StandIn], Always, [NoEffect]>;
defm m64 : IgnoredSwitch<"--m64", "-m64", [StandIn], Always>;
defm any_compiler : IgnoredSwitch<"--allow-unsupported-compiler", "-allow-unsupported-compiler",
                                  [StandIn], Always>;
defm no_profile : IgnoredSwitch<"--dont-use-profile", "-noprof", [StandIn], Always>;
defm host_lists : IgnoredSwitch<"--no-host-device-initializer-list", "-nohdinitlist", [StandIn],
                                "It only makes valid code an error.">;
defm host_moves : IgnoredSwitch<"--no-host-device-move-forward", "-nohdmoveforward", [StandIn],
                                "It only makes valid code an error.">;
defm source_in_ptx : IgnoredSwitch<"--source-in-ptx", "-src-in-ptx", [StandIn], "It only adds comments.">;
defm object_temporaries : IgnoredSwitch<"--objdir-as-tempdir", "-objtemp", [StandIn],
                                        "No output holds the name of an intermediate file.">;
defm local_env : IgnoredSwitch<"--use-local-env", "-use-local-env", [StandIn], Windows>;
defm cl_env : IgnoredSwitch<"--force-cl-env-setup", "-force-cl-env-setup", [StandIn], Windows>;
defm input_drive : IgnoredValue<"--input-drive-prefix", "-idp", [StandIn], Windows>;
defm dependency_drive : IgnoredValue<"--dependency-drive-prefix", "-ddp", [StandIn], Windows>;
defm drive : IgnoredValue<"--drive-prefix", "-dp", [StandIn], Windows>;
defm align_double : Switch<["--no-align-double"], [StandIn], Windows, [NoEffect]>;
defm pch : IgnoredSwitch<"--pch", "-pch", [NVRTC], PCH>;
defm create_pch : IgnoredValue<"--create-pch", "-create-pch", [NVRTC], PCH>;
defm use_pch : IgnoredValue<"--use-pch", "-use-pch", [NVRTC], PCH>;
defm pch_dir : IgnoredValue<"--pch-dir", "-pch-dir", [NVRTC], PCH>;
defm pch_messages : IgnoredValue<"--pch-messages", "-pch-messages", [NVRTC], PCH>;
defm pch_verbose : IgnoredValue<"--pch-verbose", "-pch-verbose", [NVRTC], PCH>;
defm pch_templates : IgnoredValue<"--instantiate-templates-in-pch",
                                  "-instantiate-templates-in-pch", [NVRTC], PCH>;
}

//===----------------------------------------------------------------------===//
defvar NoIR = "ptxlower makes PTX and cubins, but no LTO IR or OptiX IR.";
defvar NoCross = "ptxlower-nvcc compiles only for the machine that it runs on.";
defvar NoTools = "Only NVIDIA's compiler instruments code for NVIDIA's tools.";
defvar NoTiles = "Only NVIDIA's compiler has CUDA Tile.";
defvar OwnSteps = "It changes the steps that nvcc runs.";
defvar NvccLinks = "Only nvcc can do such a link.";

def RefusedSection : Section<"Left to nvcc">;
let Group = RefusedSection in {

defm dlto : Switch<["--dlink-time-opt", "-dlto", "--lto", "-lto"], [Nvcc, NVRTC], NoIR, [Refused]>;
defm gen_opt_lto : Switch<["--gen-opt-lto", "-gen-opt-lto"], [Nvcc, NVRTC], NoIR, [Refused]>;
defm optix_ir : Switch<["--optix-ir", "-optix-ir"], [Nvcc, NVRTC], NoIR, [Refused]>;
defm lto_ir : Switch<["--ltoir", "-ltoir"], [StandIn], NoIR, [Refused]>;
defm cuda : Switch<["--cuda", "-cuda"], [StandIn],
  "Clang compiles host code itself, and makes no C++ from it.", [Refused]>;
defm libdevice_folder : Valued<["--libdevice-directory", "-ldir"], "FOLDER", [StandIn],
  "CUDA_HOME selects the whole toolkit.", [Refused]>;
defm target_folder : Valued<["--target-directory", "-target-dir"], "NAME", [StandIn], NoCross, [Refused]>;
defm qpp : Switch<["--qpp-config", "-qpp-config"], [StandIn], NoCross, [Refused]>;
defm tools_patch : Switch<["--compile-as-tools-patch", "-astoolspatch"], [StandIn], NoTools, [Refused]>;
defm sanitize : Valued<["--sanitize", "-sanitize", "--fdevice-sanitize", "-fdevice-sanitize"], "TOOL",
  [StandIn], NoTools, [Refused]>;
defm controls : Valued<["--apply-controls", "-apply-controls"], "FILE", [StandIn], OwnSteps, [Refused]>;
defm unchecked_ptx : Switch<["--skip-ptx-semantics-check", "-skip-ptx-semantics-check"], [StandIn], OwnSteps, [Refused]>;
defm safety : Switch<["--safety-compatibility", "-safety-compat"], [StandIn], OwnSteps, [Refused]>;
defm concat : Switch<["--concat", "-concat"], [StandIn], OwnSteps, [Refused]>;
defm progress : Switch<["--verbose2", "-v2"], [StandIn], OwnSteps, [Refused]>;
defm prune : Switch<["--prune", "-prune"], [StandIn], NvccLinks, [Refused]>;
defm prune_options : Valued<["--nvprune-options", "-Xnvprune"], "FLAG,...", [StandIn], NvccLinks, [Refused]>;
foreach name = ["enable-tile", "tile-only", "tilebc", "tilecubin", "tilefatbin"] in
  defm !subst("-", "_", name) : Switch<["--" # name, "-" # name], [StandIn], NoTiles, [Refused]>;
defm tile_preview : Valued<["--tile-preview", "-tile-preview"], "MODE", [StandIn], NoTiles, [Refused]>;
defm tile_options : Valued<["--tileiras-options", "-Xtileiras"], "FLAG,...", [StandIn], NoTiles, [Refused]>;
defm linker_script : Valued<["--host-linker-script", "-hls"], "KIND", [StandIn], NvccLinks, [Refused]>;
defm augment_script : Switch<["--augment-host-linker-script", "-aug-hls"], [StandIn], NvccLinks, [Refused]>;
defm relocatable_link : Switch<["--relocatable-link", "--host-relocatable-link", "-r"], [StandIn], NvccLinks, [Refused]>;
defm relocatable_ptx : Switch<["--relocatable-ptx", "-reloc-ptx"], [StandIn], NvccLinks, [Refused]>;
}
