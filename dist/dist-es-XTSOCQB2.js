import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{ENV_KEY,ENV_SECRET,fromEnv}from"./chunk-ED5OZSAD.js";import{createCredentialRefreshProvider,memoizeFactory}from"./chunk-2X7CC5DW.js";import"./chunk-SZ6YXBUF.js";import{CredentialsProviderError,
ENV_PROFILE}from"./chunk-BL7S3DYQ.js";import"./chunk-2M46L54E.js";import"./chunk-P2H72A3Z.js";import"./chunk-KNROQNPS.js";function memoizeChain(providers,treatAsExpired){let selected,selecting,select=async options=>{let result=await selectCredentialProvider(providers,options);return typeof result.provider.invalidate=="fu\
nction"?selected=result.provider:selected||(selected=memoizeLegacyProvider(async refreshOptions=>{let next=await selectCredentialProvider(providers,refreshOptions);return typeof next.provider.invalidate==
"function"&&(selected=next.provider),next.credentials},treatAsExpired,result.credentials)),result.credentials},provider=async options=>{let pinned=selected;if(pinned)try{return await pinned(options)}catch(err){
if(!err?.tryNextLink||typeof pinned.invalidate!="function")throw err;selected===pinned&&(selected=void 0)}if(selected)return selected(options);let attempt=selecting??=select(options);try{return await attempt}finally{
selecting===attempt&&(selecting=void 0)}};return provider.memoized=!0,Object.defineProperty(provider,"invalidate",{get:()=>selected?.invalidate?.bind(selected)}),provider}var selectCredentialProvider=async(providers,options)=>{
let lastProviderError;for(let provider of providers)try{return{credentials:await provider(options),provider}}catch(err){if(lastProviderError=err,err?.tryNextLink)continue;throw err}throw lastProviderError},
memoizeLegacyProvider=(source,treatAsExpired,initialCredentials)=>{let activeLock,passiveLock,forceRefreshLock,credentials=initialCredentials,provider=async options=>{if(options?.forceRefresh)return forceRefreshLock||
(forceRefreshLock=source(options).then(resolved=>{credentials=resolved}).finally(()=>{forceRefreshLock=void 0})),await forceRefreshLock,credentials;if(credentials?.expiration&&credentials.expiration.getTime()<
Date.now()&&(credentials=void 0),activeLock)await activeLock;else if(!credentials||treatAsExpired(credentials))if(credentials)passiveLock??=source(options).then(resolved=>{credentials=resolved}).catch(
()=>{}).finally(()=>{passiveLock=void 0});else return activeLock=source(options).then(resolved=>{credentials=resolved}).finally(()=>{activeLock=void 0}),provider(options);return credentials};return provider};var ENV_IMDS_DISABLED="AWS_EC2_METADATA_DISABLED",remoteProvider=async init=>{let{ENV_CMDS_FULL_URI,ENV_CMDS_RELATIVE_URI,fromContainerMetadata,fromInstanceMetadataSource}=await import("./dist-es-UNZBL2UN.js");
if(process.env[ENV_CMDS_RELATIVE_URI]||process.env[ENV_CMDS_FULL_URI]){init.logger?.debug("@aws-sdk/credential-provider-node - remoteProvider::fromHttp/fromContainerMetadata");let{fromHttp}=await import("./dist-es-CVXPUF5C.js"),
container=createCredentialRefreshProvider(fromContainerMetadata(init),{logger:init.logger});return memoizeChain([fromHttp(init),container],()=>!1)}return process.env[ENV_IMDS_DISABLED]&&process.env[ENV_IMDS_DISABLED]!==
"false"?async()=>{throw new CredentialsProviderError("EC2 Instance Metadata Service access disabled",{logger:init.logger})}:(init.logger?.debug("@aws-sdk/credential-provider-node - remoteProvider::fro\
mInstanceMetadata"),createCredentialRefreshProvider(fromInstanceMetadataSource(init),{logger:init.logger}))};var multipleCredentialSourceWarningEmitted=!1,defaultProvider=(init={})=>memoizeChain([async()=>{if(init.profile??process.env[ENV_PROFILE])throw process.env[ENV_KEY]&&process.env[ENV_SECRET]&&(multipleCredentialSourceWarningEmitted||
((init.logger?.warn&&init.logger?.constructor?.name!=="NoOpLogger"?init.logger.warn.bind(init.logger):console.warn)(`@aws-sdk/credential-provider-node - defaultProvider::fromEnv WARNING:
    Multiple credential sources detected: 
    Both AWS_PROFILE and the pair AWS_ACCESS_KEY_ID/AWS_SECRET_ACCESS_KEY static credentials are set.
    This SDK will proceed with the AWS_PROFILE value.
    
    However, a future version may change this behavior to prefer the ENV static credentials.
    Please ensure that your environment only sets either the AWS_PROFILE or the
    AWS_ACCESS_KEY_ID/AWS_SECRET_ACCESS_KEY pair.
`),multipleCredentialSourceWarningEmitted=!0)),new CredentialsProviderError("AWS_PROFILE is set, skipping fromEnv provider.",{logger:init.logger,tryNextLink:!0});return init.logger?.debug("@aws-sdk/cr\
edential-provider-node - defaultProvider::fromEnv"),fromEnv(init)()},memoizeFactory(async()=>{init.logger?.debug("@aws-sdk/credential-provider-node - defaultProvider::fromSSO");let{ssoStartUrl,ssoAccountId,
ssoRegion,ssoRoleName,ssoSession}=init;if(!ssoStartUrl&&!ssoAccountId&&!ssoRegion&&!ssoRoleName&&!ssoSession)return async()=>{throw new CredentialsProviderError("Skipping SSO provider in default chain\
 (inputs do not include SSO fields).",{logger:init.logger})};let{fromSSO}=await import("./dist-es-DVZZTJHU.js");return fromSSO(init)}),memoizeFactory(async()=>{init.logger?.debug("@aws-sdk/credent\
ial-provider-node - defaultProvider::fromIni");let{fromIni}=await import("./dist-es-LWTUHZ7I.js");return fromIni(init)}),memoizeFactory(async()=>{init.logger?.debug("@aws-sdk/credential-provider-n\
ode - defaultProvider::fromProcess");let{fromProcess}=await import("./dist-es-GNO76VQ3.js");return fromProcess(init)}),memoizeFactory(async()=>{init.logger?.debug("@aws-sdk/credential-provider-nod\
e - defaultProvider::fromTokenFile");let{fromTokenFile}=await import("./dist-es-KTZZYASE.js");return fromTokenFile(init)}),memoizeFactory(async()=>(init.logger?.debug("@aws-sdk/credential-provider\
-node - defaultProvider::remoteProvider"),remoteProvider(init))),async()=>{throw new CredentialsProviderError("Could not load credentials from any providers",{tryNextLink:!1,logger:init.logger})}],credentialsTreatedAsExpired),
credentialsWillNeedRefresh=credentials=>credentials?.expiration!==void 0,credentialsTreatedAsExpired=credentials=>credentials?.expiration!==void 0&&credentials.expiration.getTime()-Date.now()<3e5;export{credentialsTreatedAsExpired,credentialsWillNeedRefresh,defaultProvider};
