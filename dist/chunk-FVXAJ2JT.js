import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{array,boolean,object,string}from"./chunk-VT6XUJKN.js";var PAGE_INFO="pageInfo { hasNextPage endCursor }";function createNodesSchema(node){return array(node.nullable()).transform(nodes=>nodes.filter(entry=>entry!==null))}function createPageSchema(node){let pageInfo=object(
{hasNextPage:boolean(),endCursor:string().nullable()});return object({nodes:createNodesSchema(node),pageInfo})}function defineNestedList(list){let buildSelection=pageArguments=>`${list.field}(${pageArguments}\
 ${list.filter??""}) { ${PAGE_INFO} nodes { ${list.fields} } }`,page=createPageSchema(list.node).nullable().transform(input=>input??{nodes:[],pageInfo:{hasNextPage:!1,endCursor:null}}),nextPageQuery=`\
query NextPage($id: ID!, $after: String) {
    node(id: $id) { ... on ${list.on} { page: ${buildSelection("first: 100, after: $after")} } }
  }`;return{selection:buildSelection(`first: ${list.size??100}`),page,async fetchAll(api,id,firstPage,maxPages=Number.POSITIVE_INFINITY){let pages=[firstPage];for(let lastPage=firstPage;lastPage.pageInfo.
hasNextPage&&pages.length<maxPages;pages.push(lastPage)){let variables={id,after:lastPage.pageInfo.endCursor},responseSchema=object({node:object({page})});lastPage=(await api.graphql(nextPageQuery,variables,
responseSchema,{requiredPermission:"contents: read"})).node.page}return pages.flatMap(({nodes})=>nodes)}}}export{PAGE_INFO,createNodesSchema,createPageSchema,defineNestedList};
