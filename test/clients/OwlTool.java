import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/**
 * Opens each file as Protégé does, prints its violations of OWL 2 DL, and saves it as FILE.saved.
 * With `--rename IRI LABEL` first, that class gets the label before the file is saved.
 */
public class OwlTool {
  public static void main(String[] arguments) throws Exception {
    boolean renames = arguments[0].equals("--rename");
    for (int place = renames ? 3 : 0; place < arguments.length; place++) {
      OWLOntology ontology =
          OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(arguments[place]));
      if (ontology.getLogicalAxiomCount() == 0) System.out.println("No axioms in " + arguments[place]);
      new OWL2DLProfile().checkOntology(ontology).getViolations().forEach(System.out::println);
      if (renames) rename(ontology, IRI.create(arguments[1]), arguments[2]);
      ontology.saveOntology(IRI.create(new File(arguments[place] + ".saved")));
    }
  }

  private static void rename(OWLOntology ontology, IRI term, String label) {
    OWLDataFactory factory = ontology.getOWLOntologyManager().getOWLDataFactory();
    ontology.removeAxioms(ontology.annotationAssertionAxioms(term).filter(axiom -> axiom.getProperty().isLabel()).toList());
    ontology.addAxiom(factory.getOWLAnnotationAssertionAxiom(term, factory.getRDFSLabel(label)));
  }
}
