//===- Options.td - Every option of ptxlower, once ------------------------===//

// Parsing, --help, docs/options.md and "did you mean" all come from this file.
// Settings.cpp says what an option does. The command gives clang any flag that
// is not here.

include "llvm/Option/OptParser.td"

// Who accepts an option. The first two are the command and the C++ library; the
// plugin takes `--name` as -fplugin-arg-ptxlower-name.
def Own    : OptionVisibility;
def Nvcc   : OptionVisibility;
def NVRTC  : OptionVisibility;
def Plugin : OptionVisibility;

// It is accepted, and cannot matter here.
def NoEffect : OptionFlag;
// It is an error, and its help says why.
def Refused : OptionFlag;
// With a value that is not listed, it is clang's option of the same name.
def AlsoClangs : OptionFlag;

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

// An option with a value, after '=' or as the next word; one letter may also be
// joined to it. `value` is a placeholder, or the choices with '|' between them.
multiclass Valued<list<string> words, string value, list<OptionVisibility> who,
                  string help, list<OptionFlag> flags = []> {
  def NAME : Spelled<words[0] # "=", KIND_JOINED, who>, HelpText<help>,
             MetaVarName<value>, Flags<flags>;
  foreach i = !range(words) in {
    if i then
      def NAME # _eq # i : Spelled<words[i] # "=", KIND_JOINED, who>, Alias<!cast<Option>(NAME)>;
    def NAME # _ # i : Spelled<words[i], !if(!eq(!size(words[i]), 2), KIND_JOINED_OR_SEPARATE,
                                             KIND_SEPARATE), who>, Alias<!cast<Option>(NAME)>;
  }
}

defvar Boolean = "true|false";

//===----------------------------------------------------------------------===//
def FilesSection : Section<"Inputs and outputs">;
let Group = FilesSection in {

defm output : Valued<["--output-file", "-o"], "PATH", [Own, Nvcc],
  "Write to this file, or into this folder. '-' is standard output.">;
defm language : Valued<["--x", "-x"], "cuda|cu|ir", [Own, Nvcc],
  "The language of the inputs. Otherwise .ll and .bc are LLVM IR, and the rest CUDA.">;
defm emit : Valued<["--emit"], "ptx|llvm|cubin", [Own], "What to write; PTX by default.">;
defm ptx : Switch<["--ptx", "-ptx"], [Nvcc], "Write PTX.">;
defm cubin : Switch<["--cubin", "-cubin"], [Nvcc], "Write a cubin.">;
defm syntax_only : Switch<["--fdevice-syntax-only", "-fdevice-syntax-only"], [Nvcc, NVRTC],
  "Check the source, and write nothing.">;
defm compile : Switch<["--compile", "-c"], [Own, Nvcc],
  "Accepted, unless the output is named as an object file: only device code is compiled.">;
defm device_only : Switch<["--cuda-device-only", "--offload-device-only", "-S"], [Own],
  "Only device code is ever compiled.", [NoEffect]>;
defm threads : Valued<["--threads", "-j"], "N", [Own, Nvcc],
  "Run N compiles at once; 0 means one for each core.">;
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
  "The same. compute_NN is a virtual target, which decides what the PTX may use.">;
defm gpu_code : Valued<["--gpu-code", "-code"], "sm_NN,...", [Nvcc],
  "The real targets that a cubin is assembled for, from the PTX for -arch.">;
defm gencode : Valued<["--generate-code", "-gencode"], "arch=ARCH,code=CODE", [Nvcc],
  "A virtual target together with its real ones.">;
defm mattr : Valued<["-mattr"], "+ptxNN", [Own], "The PTX version.">;
}

//===----------------------------------------------------------------------===//
def LanguageSection : Section<"Language">;
let Group = LanguageSection in {

defm std : Valued<["--std", "-std"], "c++NN", [Own, Nvcc, NVRTC], "The C++ standard.">;
defm define : Valued<["--define-macro", "-D"], "NAME=VALUE", [Own, Nvcc, NVRTC],
  "Define a macro. Outside NVRTC, -DA=1,B=2 defines two, and \\, is a plain comma.">;
defm undefine : Valued<["--undefine-macro", "-U"], "NAME", [Own, Nvcc, NVRTC],
  "Undefine a macro.">;
defm include_path : Valued<["--include-path", "-I"], "FOLDER", [Own, Nvcc, NVRTC],
  "Search this folder for headers.">;
defm system_include : Valued<["--system-include", "-isystem"], "FOLDER", [Own, Nvcc],
  "Search this folder for system headers.">;
defm pre_include : Valued<["--pre-include", "-include"], "FILE", [Own, Nvcc, NVRTC],
  "Include this file before the source.">;
defm host_options : Valued<["--compiler-options", "-Xcompiler"], "FLAG,...", [Nvcc],
  "Flags of the host compiler. Its macros and include folders reach device code.">;
defm extended_lambda : Switch<["--extended-lambda", "-extended-lambda",
                               "--expt-extended-lambda", "-expt-extended-lambda"], [Nvcc],
  "Define __CUDACC_EXTENDED_LAMBDA__. Such lambdas are always allowed.">;
defm relaxed_constexpr : Switch<["--expt-relaxed-constexpr", "-expt-relaxed-constexpr"], [Nvcc],
  "Define __CUDACC_RELAXED_CONSTEXPR__. Such calls are always allowed.">;
defm default_stream : Valued<["--default-stream", "-default-stream"], "legacy|null|per-thread",
  [Nvcc], "With per-thread, define CUDA_API_PER_THREAD_DEFAULT_STREAM.">;
defm default_device : Switch<["--device-as-default-execution-space", "-default-device"], [NVRTC],
  "Treat functions without an execution space as __device__.">;
defm move_forward : Valued<["--builtin-move-forward", "-builtin-move-forward"], Boolean, [NVRTC],
  "Provide std::move and std::forward.">;
defm initializer_list : Valued<["--builtin-initializer-list", "-builtin-initializer-list"],
  Boolean, [NVRTC], "Provide std::initializer_list.">;
defm no_warnings : Switch<["--disable-warnings", "-w"], [Own, Nvcc, NVRTC], "Show no warnings.">;
defm werror : Valued<["--Werror", "-Werror"],
  "all-warnings|cross-execution-space-call|reorder|default-stream-launch|"
  "missing-launch-bounds|ext-lambda-captures-this|deprecated-declarations", [Nvcc],
  "Make all warnings errors, or those of one kind that clang also has.", [AlsoClangs]>;
}

//===----------------------------------------------------------------------===//
def CodeSection : Section<"Code generation">;
let Group = CodeSection in {

defm fast_math : Switch<["--use_fast_math", "-use_fast_math"], [Nvcc, NVRTC, Plugin],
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
defm keep_ir : Switch<["--keep-ir"], [Own, Plugin],
  "Leave atomics as LLVM instructions, for IR that goes through the passes again.">;
defm disable_pass : Valued<["--disable-pass"], "NAME,...", [Own, Plugin],
  "Switch off these tuning passes, or 'all' of them.">;
}

//===----------------------------------------------------------------------===//
def CacheSection : Section<"Header cache">;
let Group = CacheSection in {

defm no_cache : Switch<["--no-cache", "-no-cache"], [Own, NVRTC, Plugin],
  "Do not use the header cache. NVRTC's option is about another cache, and has no effect.">;
defm cache_remarks : Switch<["--cache-remarks"], [Own, Plugin],
  "Say whether each compile hit the cache, and why not.">;
defm cache_stats : Switch<["--cache-stats"], [Own],
  "Print the cache's size, hits and misses.">;
defm cache_clear : Switch<["--cache-clear"], [Own], "Empty the cache.">;
}

//===----------------------------------------------------------------------===//
def InformationSection : Section<"Information">;
let Group = InformationSection in {

defm help : Switch<["--help", "-h"], [Own], "Print this list.">;
defm version : Switch<["--version"], [Own], "Print the version.">;
defm list_builtins : Switch<["--list-builtins"], [Own],
  "Print each builtin's name, signature and least target.">;
defm explain : Valued<["--explain"], "NAME", [Own],
  "Print what one builtin takes, needs and becomes.">;
defm print_reference : Switch<["--print-reference"], [Own],
  "Print the manual's page on the builtins.">;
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

defvar Host = "There is no host compile or link.";
defvar Messages = "It concerns NVIDIA's own messages.";
defvar Tuning = "It tunes NVIDIA's own compiler.";
defvar PCH = "The header cache takes the place of NVRTC's caches.";
defvar Always = "This is always so.";

def IgnoredSection : Section<"Accepted without effect">;
let Group = IgnoredSection in {

defm ccbin : IgnoredValue<"--compiler-bindir", "-ccbin", [Nvcc], Host>;
defm cudart : IgnoredValue<"--cudart", "-cudart", [Nvcc], Host>;
defm linker_options : IgnoredValue<"--linker-options", "-Xlinker", [Nvcc], Host>;
defm fatbin_options : IgnoredValue<"--fatbin-options", "-Xfatbin", [Nvcc], Host>;
defm compress_mode : IgnoredValue<"--compress-mode", "-compress-mode", [Nvcc], Host>;
defm forward_unknown : IgnoredSwitch<"--forward-unknown-to-host-compiler",
                                     "-forward-unknown-to-host-compiler", [Nvcc], Host>;
defm cudafe_options : IgnoredValue<"--cudafe-options", "-Xcudafe", [Nvcc], Messages>;
defm deprecated_targets : IgnoredSwitch<"--Wno-deprecated-gpu-targets",
                                        "-Wno-deprecated-gpu-targets", [Nvcc], Messages>;
defm brief_diagnostics : IgnoredValue<"--brief-diagnostics", "-brief-diag", [Nvcc, NVRTC], Messages>;
defm diag_error : IgnoredValue<"--diag-error", "-diag-error", [Nvcc, NVRTC], Messages>;
defm diag_suppress : IgnoredValue<"--diag-suppress", "-diag-suppress", [Nvcc, NVRTC], Messages>;
defm diag_warn : IgnoredValue<"--diag-warn", "-diag-warn", [Nvcc, NVRTC], Messages>;
defm error_number : IgnoredSwitch<"--display-error-number", "-err-no", [Nvcc, NVRTC], Messages>;
defm no_error_number : IgnoredSwitch<"--no-display-error-number", "-no-err-no", [Nvcc, NVRTC], Messages>;
defm optimization_info : IgnoredValue<"--optimization-info", "-opt-info", [Nvcc, NVRTC], Messages>;
defm dopt : IgnoredValue<"--dopt", "-dopt", [NVRTC], Tuning>;
defm extensible : IgnoredSwitch<"--extensible-whole-program", "-ewp", [NVRTC], Tuning>;
defm stack_protector : IgnoredValue<"--device-stack-protector", "-device-stack-protector", [NVRTC], Tuning>;
defm extra_vectorization : IgnoredSwitch<"--extra-device-vectorization",
                                         "-extra-device-vectorization", [Nvcc, NVRTC], Tuning>;
defm random_seed : IgnoredValue<"--frandom-seed", "-frandom-seed", [NVRTC], Tuning>;
defm jump_tables : IgnoredValue<"--jump-table-density", "-jtd", [Nvcc, NVRTC], Tuning>;
defm minimal : IgnoredSwitch<"--minimal", "-minimal", [NVRTC], Tuning>;
defm stack_limit : IgnoredValue<"--modify-stack-limit", "-modify-stack-limit", [NVRTC], Tuning>;
defm no_source_include : IgnoredSwitch<"--no-source-include", "-no-source-include", [NVRTC], Tuning>;
defm fast_compile : IgnoredValue<"--Ofast-compile", "-Ofc", [Nvcc, NVRTC], Tuning>;
defm restrict : IgnoredSwitch<"--restrict", "-restrict", [Nvcc, NVRTC], Tuning>;
defm split_compile : IgnoredValue<"--split-compile", "-split-compile", [Nvcc, NVRTC], Tuning>;
defm float128 : IgnoredSwitch<"--device-float128", "-device-float128", [NVRTC], Always>;
defm int128 : IgnoredSwitch<"--device-int128", "-device-int128", [NVRTC], Always>;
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

def RefusedSection : Section<"Refused">;
let Group = RefusedSection in {

defm dlto : Switch<["--dlink-time-opt", "-dlto"], [Nvcc, NVRTC], NoIR, [Refused]>;
defm gen_opt_lto : Switch<["--gen-opt-lto", "-gen-opt-lto"], [Nvcc, NVRTC], NoIR, [Refused]>;
defm optix_ir : Switch<["--optix-ir", "-optix-ir"], [Nvcc, NVRTC], NoIR, [Refused]>;
defm link_phase : Switch<["--link", "-link", "--lib", "-lib", "--device-link", "-dlink",
                          "--fatbin", "-fatbin", "--run", "-run"], [Nvcc],
  "The command compiles device code only; use clang with the plugin for the rest.", [Refused]>;
}
