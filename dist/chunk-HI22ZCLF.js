import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{appendOptions}from"./chunk-54OC6L3Z.js";import{join}from"node:path";var DOWNLOAD_CACHES={npm_config_cache:"npm",pnpm_config_store_dir:"pnpm",YARN_GLOBAL_FOLDER:"yarn",BUN_INSTALL_CACHE_DIR:"bun",PIP_CACHE_DIR:"pip",UV_CACHE_DIR:"uv",POETRY_CACHE_DIR:"poetry",PIXI_CACHE_DIR:"\
pixi",COMPOSER_CACHE_DIR:"composer",BUNDLE_USER_CACHE:"bundler"},RUNTIME_CACHES={GOMODCACHE:"go-modules",GOCACHE:"go-build",NUGET_PACKAGES:"nuget",DENO_DIR:"deno",CPM_SOURCE_CACHE:"cmake",CCACHE_DIR:"\
ccache",CLANG_MODULE_CACHE_PATH:"clang-modules"},HOME_DIRECTORIES={XDG_CACHE_HOME:"other",XDG_DATA_HOME:"data",GOPATH:"go",CARGO_HOME:"cargo",MAVEN_USER_HOME:"maven-wrapper",GRADLE_USER_HOME:"gradle",
BUNDLE_PATH:"gems",COMPOSER_HOME:"composer-home",DOTNET_CLI_HOME:"dotnet",HEX_HOME:"hex",MIX_HOME:"mix",REBAR_CACHE_DIR:"rebar"},DOWNLOAD_DIRECTORIES=new Set([...Object.values(DOWNLOAD_CACHES),"other/\
yarn"]);function getTrustedCacheDirectory(cacheDir){return join(cacheDir,"trusted")}function isDownloadCache(path){return DOWNLOAD_DIRECTORIES.has(path)}function getCacheVariables(cacheDirectory,env,uses){
let directories={...DOWNLOAD_CACHES,...RUNTIME_CACHES,...uses.sandbox&&HOME_DIRECTORIES,...uses.pnpm&&{npm_config_store_dir:DOWNLOAD_CACHES.pnpm_config_store_dir}};return{...Object.fromEntries(Object.
entries(directories).map(([name,path])=>[name,join(cacheDirectory,path)])),UV_LINK_MODE:"copy",YARN_ENABLE_GLOBAL_CACHE:"false",GOFLAGS:appendOptions(env.GOFLAGS,["-modcacherw"]),MAVEN_OPTS:appendOptions(
env.MAVEN_OPTS,[`-Dmaven.repo.local=${join(cacheDirectory,"maven")}`])}}export{getTrustedCacheDirectory,isDownloadCache,getCacheVariables};
