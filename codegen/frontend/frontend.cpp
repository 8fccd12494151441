#include "frontend/frontend.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/Options/OptionUtils.h>
#include <clang/Sema/Sema.h>
#include <clang/Tooling/Tooling.h>
#include <dlfcn.h>
#include <llvm/Support/raw_os_ostream.h>

#include <map>
#include <memory>
#include <set>

#include "frontend/assemble.hpp"
#include "frontend/datum.hpp"
#include "frontend/read_function.hpp"
#include "frontend/refusal.hpp"

namespace ingot::frontend {
namespace {

using llvm::dyn_cast;

/// Turns the constants of one model variable into data.
class model_reader {
 public:
  model_reader(clang::Sema& sema, const clang::VarDecl& variable) : sema_(sema), variable_(variable) {}

  ir::model read() {
    if (!variable_.isConstexpr()) throw refusal{variable_.getLocation(), "a model must be constexpr"};
    const datum prediction = member("for_prediction");
    const bool trains = !prediction["loss"]["name"].text.empty();
    ir::model model = assemble(prediction, trains ? member("for_training") : datum{});
    model.fingerprint = member("fingerprint").integer;

    clang::PrintingPolicy policy = sema_.getASTContext().getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    llvm::raw_string_ostream name(model.name);
    variable_.printQualifiedName(name, policy);
    return model;
  }

 private:
  /// Instantiates and evaluates a static member of the model's type.
  datum member(llvm::StringRef name) {
    auto* constant = variable_.getType()
                         ->getAsCXXRecordDecl()
                         ->lookup(&sema_.getASTContext().Idents.get(name))
                         .find_first<clang::VarDecl>();
    sema_.InstantiateVariableDefinition(variable_.getLocation(), constant);
    sema_.PerformPendingInstantiations();
    const clang::APValue* value = constant->hasInit() ? constant->evaluateValue() : nullptr;
    if (value == nullptr) throw refusal{variable_.getLocation(), "this model cannot be lowered"};
    return decode(*value, constant->getType());
  }

  datum decode(const clang::APValue& value, clang::QualType type) {
    if (value.isFloat()) return {.real = value.getFloat().convertToDouble()};
    if (value.isLValue()) return value.isNullPointer() ? datum{} : decode_function(value);
    if (value.isArray()) return decode_items(value, type, value.getArraySize());
    if (value.isStruct()) return decode_struct(value, *type->getAsRecordDecl());

    const llvm::APSInt& integer = value.getInt();
    datum result{.integer = integer.extOrTrunc(64).getSExtValue()};
    if (const clang::EnumDecl* enumeration = type->getAsEnumDecl()) {
      for (const clang::EnumConstantDecl* option : enumeration->enumerators()) {
        if (option->getInitVal() == result.integer) result.text = option->getName();
      }
    }
    return result;
  }

  datum decode_items(const clang::APValue& array, clang::QualType type, std::uint64_t count) {
    const clang::QualType item_type = type->getAsArrayTypeUnsafe()->getElementType();
    datum result;
    for (unsigned i = 0; i < count; ++i) {
      const bool stored = i < array.getArrayInitializedElts();
      datum item = decode(stored ? array.getArrayInitializedElt(i) : array.getArrayFiller(), item_type);
      if (item_type->isCharType()) {
        result.text += static_cast<char>(item.integer);
      } else {
        result.items.push_back(std::move(item));
      }
    }
    return result;
  }

  datum decode_struct(const clang::APValue& value, const clang::RecordDecl& record) {
    if (record.getName() == "list") {
      return decode_items(value.getStructField(0), record.field_begin()->getType(),
                          value.getStructField(1).getInt().getZExtValue());
    }
    datum result;
    for (const clang::FieldDecl* field : record.fields()) {
      result.members[field->getName()] =
          decode(value.getStructField(field->getFieldIndex()), field->getType());
    }
    return result;
  }

  datum decode_function(const clang::APValue& handle) {
    const auto& holder = *llvm::cast<clang::VarDecl>(handle.getLValueBase().get<const clang::ValueDecl*>());
    const auto& function = *llvm::cast<clang::FunctionDecl>(
        holder.evaluateValue()->getLValueBase().get<const clang::ValueDecl*>());
    ir::scalar& body = bodies_[&function];
    if (!body) body = read_function(function, variable_.getLocation());
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
    const bool is_lambda = method != nullptr && method->isLambdaStaticInvoker();
    return {.text = is_lambda ? "lambda" : function.getNameAsString(), .function = body};
  }

  clang::Sema& sema_;
  const clang::VarDecl& variable_;
  std::map<const clang::FunctionDecl*, ir::scalar> bodies_;
};

/// A faulty declaration counts too: unless it is constexpr, the compiler has not objected to it.
bool is_model(const clang::VarDecl& variable) {
  const auto* type = variable.getType()->getAsCXXRecordDecl();
  if (type == nullptr || variable.isTemplated() ||
      llvm::isa<clang::VarTemplateSpecializationDecl>(variable)) {
    return false;
  }
  const std::string name = type->getQualifiedNameAsString();
  return name == "ingot::dsl::model" || name == "ingot::dsl::error";
}

/// The model variables of the main file, at any depth of namespaces and classes.
void find_models(const clang::DeclContext& scope, const clang::SourceManager& sources,
                 std::vector<const clang::VarDecl*>& found) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (!sources.isInMainFile(declaration->getLocation())) continue;
    if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
      if (is_model(*variable) && variable->hasInit()) found.push_back(variable);
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration)) {
      find_models(*llvm::cast<clang::DeclContext>(declaration), sources, found);
    }
  }
}

class model_consumer : public clang::ASTConsumer {
 public:
  model_consumer(clang::CompilerInstance& compiler, header& result) : compiler_(compiler), result_(result) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    clang::DiagnosticsEngine& diagnostics = compiler_.getDiagnostics();
    if (diagnostics.hasErrorOccurred()) return;
    std::vector<const clang::VarDecl*> variables;
    find_models(*context.getTranslationUnitDecl(), context.getSourceManager(), variables);
    std::set<clang::SourceLocation> reported;  // models may share a faulty function
    for (const clang::VarDecl* variable : variables) {
      try {
        result_.models.push_back(model_reader(compiler_.getSema(), *variable).read());
      } catch (const refusal& fault) {
        if (!reported.insert(fault.where).second) continue;
        diagnostics.Report(fault.where, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
            << fault.message;
      }
    }
  }

 private:
  clang::CompilerInstance& compiler_;
  header& result_;
};

/// System headers count, since Ingot's own are among them once it is installed.
struct every_dependency : clang::DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

class read_action : public clang::ASTFrontendAction {
 public:
  explicit read_action(header& result) : result_(result) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    dependencies_.attachToPreprocessor(compiler.getPreprocessor());
    return std::make_unique<model_consumer>(compiler, result_);
  }

  void EndSourceFileAction() override {
    for (const std::string& file : dependencies_.getDependencies()) {
      result_.dependencies.push_back(std::filesystem::canonical(file));
    }
  }

  header& result_;
  every_dependency dependencies_;
};

/// The driver that was installed with Clang's library. Its place leads to the compiler's own headers and
/// to the standard library.
std::string driver_path() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&clang::getClangFullVersion), &library);
  return std::filesystem::canonical(library.dli_fname).parent_path().parent_path() / "bin" / "clang++";
}

}  // namespace

std::optional<header> read_header(const std::filesystem::path& path,
                                  const std::vector<std::string>& compiler_arguments,
                                  std::ostream& diagnostics) {
  // Of two equal options the later wins, so the caller's go between defaults and necessities.
  const std::string driver = driver_path();
  std::vector<std::string> command{driver, "-std=c++20", "-resource-dir", clang::GetResourcesPath(driver)};
  command.insert(command.end(), compiler_arguments.begin(), compiler_arguments.end());
  command.insert(command.end(), {"-fsyntax-only", "-w", "-fconstexpr-steps=2000000000", "-xc++-header",
                                 std::filesystem::absolute(path)});

  header result;
  llvm::raw_os_ostream stream(diagnostics);
  clang::DiagnosticOptions options;
  clang::TextDiagnosticPrinter printer(stream, options);
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions{});
  clang::tooling::ToolInvocation invocation(command, std::make_unique<read_action>(result), files.get());
  invocation.setDiagnosticConsumer(&printer);
  if (!invocation.run() || printer.getNumErrors() > 0) return {};
  return result;
}

}  // namespace ingot::frontend
