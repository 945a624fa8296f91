// Run by Unity as it imports a file of Mansard's. An FBX file cannot say which meshes are colliders.
using UnityEditor;
using UnityEngine;

public class MansardImport : AssetPostprocessor
{
    void OnPostprocessGameObjectWithUserProperties(GameObject node, string[] names, object[] values)
    {
        var filter = node.GetComponent<MeshFilter>();
        if (System.Array.IndexOf(names, "mansard_collider") < 0 || filter == null || node.GetComponent<MeshCollider>() != null)
            return;
        node.AddComponent<MeshCollider>().sharedMesh = filter.sharedMesh;
        node.GetComponent<MeshRenderer>().enabled = false;
    }
}
