"""Asks an endpoint through SPARQLWrapper or rdflib, and prints the names that each request gives."""
import json
import sys

SELECT = "SELECT ?name WHERE { ?who <https://schema.org/name> ?name }"
CONSTRUCT = "CONSTRUCT WHERE { ?who <https://schema.org/name> ?name }"


def with_sparqlwrapper(endpoint):
    import SPARQLWrapper as sw

    def ask(query, return_format, method=sw.GET, request_method=sw.URLENCODED):
        client = sw.SPARQLWrapper(endpoint, returnFormat=return_format)
        client.setQuery(query)
        client.setMethod(method)
        client.setRequestMethod(request_method)
        return client.queryAndConvert()

    def names(results):
        return [row["name"]["value"] for row in results["results"]["bindings"]]

    return {
        "json": names(ask(SELECT, sw.JSON)),
        "form": names(ask(SELECT, sw.JSON, sw.POST)),
        "direct": names(ask(SELECT, sw.JSON, sw.POST, sw.POSTDIRECTLY)),
        "xml": [node.firstChild.data for node in ask(SELECT, sw.XML).getElementsByTagName("literal")],
        "csv": ask(SELECT, sw.CSV).decode().split()[1:],
        "graph": [str(name) for name in ask(CONSTRUCT, sw.XML).objects()],
    }


def with_rdflib(endpoint):
    from rdflib import Graph, URIRef
    from rdflib.plugins.stores.sparqlstore import SPARQLStore

    name = URIRef("https://schema.org/name")
    default_graph = Graph(SPARQLStore(endpoint, context_aware=False))
    page_graph = Graph(SPARQLStore(endpoint), identifier=URIRef("urn:page"))
    return {
        "select": [str(row.name) for row in default_graph.query(SELECT)],
        "triples": [str(value) for value in default_graph.objects(None, name)],
        "named": [str(value) for value in page_graph.objects(None, name)],
    }


client, endpoint = sys.argv[1:]
print(json.dumps({"sparqlwrapper": with_sparqlwrapper, "rdflib": with_rdflib}[client](endpoint)))
