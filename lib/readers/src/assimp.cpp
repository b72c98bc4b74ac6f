#include "formats.hpp"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>

#include <limits>
#include <memory>
#include <mutex>
#include <span>

namespace topolife::detail {
namespace {

template <class Function>
  requires std::is_function_v<Function>
Function* from_assimp(const char* name) {
  static void* const library = dlopen(TOPOLIFE_ASSIMP_NAME, RTLD_LAZY);
  void* const found = library != nullptr ? dlsym(library, name) : nullptr;
  if (found == nullptr) fail("PLY and STL are read by Assimp, and " TOPOLIFE_ASSIMP_NAME " is not installed");
  return reinterpret_cast<Function*>(found);
}

}  // namespace

void read_through_assimp(std::string_view bytes, const char* extension, const mesh_visitor& visit) {
  if (bytes.size() > std::numeric_limits<int>::max()) fail<limit_error>("a PLY or STL file is limited to 2 GiB");
  constexpr double bytes_for_each_read = 12;
  const reservation memory(bytes_for_each_read * static_cast<double>(bytes.size()), "the mesh");
  static std::mutex mutex;  // Assimp has one error message for all threads.
  const std::scoped_lock lock(mutex);
  const std::unique_ptr<const aiScene, decltype(&aiReleaseImport)> scene(
      from_assimp<decltype(aiImportFileFromMemory)>("aiImportFileFromMemory")(
          bytes.data(), static_cast<unsigned>(bytes.size()), aiProcess_ValidateDataStructure, extension),
      from_assimp<decltype(aiReleaseImport)>("aiReleaseImport"));
  if (!scene) fail("it cannot be read: ", printable(from_assimp<decltype(aiGetErrorString)>("aiGetErrorString")()));

  int first = 0;
  for (const aiMesh* const mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiVector3D& place : std::span(mesh->mVertices, mesh->mNumVertices))
      visit.corner({place.x, place.y, place.z});
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      std::vector<int> corners;
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
        corners.push_back(first + static_cast<int>(index));
      visit.face(std::move(corners));
    }
    first += static_cast<int>(mesh->mNumVertices);
  }
}

}  // namespace topolife::detail
